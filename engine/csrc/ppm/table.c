/* The hash tables of a model: linear probing, with no trace left of a removed context. */
#include "memory.h"
#include "ppm/model.h"

Status ppm_reserve(PpmTable *table, uint64_t contexts) {
    if (contexts * 8 <= (uint64_t)table->capacity * 5) return STATUS_OK;
    uint64_t capacity = contexts * 5 / 2 + 8;
    if (capacity > UINT32_MAX) return STATUS_TOO_LARGE;
    PpmTable grown = {large_alloc(capacity, sizeof(PpmSlot)), (uint32_t)capacity, 0};
    if (!grown.slots) return STATUS_NO_MEMORY;
    for (uint32_t at = 0; at < table->capacity; at++) {
        const PpmSlot *slot = &table->slots[at];
        if (!slot->total) continue;
        PpmSlot *place = ppm_probe(&grown, slot->context);
        grown.used += !place->total;
        *place = *slot;
    }
    large_free(table->slots);
    *table = grown;
    return STATUS_OK;
}

/* Later slots move back into the gap unless that would put them before their home. */
void ppm_vacate(PpmTable *table, PpmSlot *slot) {
    uint32_t gap = (uint32_t)(slot - table->slots), at = gap;
    for (uint32_t left = table->capacity; left; left--) {
        if (++at == table->capacity) at = 0;
        if (!table->slots[at].total) break;
        uint32_t home = ppm_home(table, table->slots[at].context);
        if (gap < at ? home <= gap || home > at : home <= gap && home > at) {
            table->slots[gap] = table->slots[at];
            gap = at;
        }
    }
    table->slots[gap] = (PpmSlot){0};
    table->used--;
}
