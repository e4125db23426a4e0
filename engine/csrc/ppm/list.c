/* Symbols coming into a context and leaving it. Whatever is moved or removed is wiped, so a stored
 * model keeps no trace of a text that it has forgotten. */
#include "memory.h"
#include "ppm/counts.h"

static Status reserve_list(Ppm *ppm, uint32_t words) {
    uint64_t needed = (uint64_t)ppm->list_words + words;
    if (needed <= ppm->list_room) return STATUS_OK;
    if (2 * needed >= PPM_SINGLE) return STATUS_TOO_LARGE;
    uint32_t *lists = large_alloc(2 * needed, sizeof *lists);
    if (!lists) return STATUS_NO_MEMORY;
    if (ppm->list_words) memcpy(lists, ppm->lists, ppm->list_words * sizeof *lists);
    large_free(ppm->lists);
    ppm->lists = lists;
    ppm->list_room = (uint32_t)(2 * needed);
    return STATUS_OK;
}

static void put(const PpmCounts *list, uint32_t place, uint8_t symbol, uint32_t count) {
    ((uint8_t *)list->symbols)[place] = symbol;
    ((uint32_t *)list->counts)[place] = count;
    if (list->places && count) ((uint8_t *)list->places)[symbol] = (uint8_t)place;
}

/* Moves a slot's symbols to a new list with twice the room that they need. */
static Status widen(Ppm *ppm, PpmSlot *slot, uint32_t distinct) {
    uint32_t room = distinct < 128 ? 2 * distinct : 256;
    Status status = reserve_list(ppm, ppm_list_words(room));
    if (status) return status;
    const PpmSlot before = *slot;
    PpmCounts old = ppm_slot_counts(ppm, &before);
    slot->link = ppm->list_words;
    ppm->lists[slot->link] = distinct | room << 16;
    ppm->list_words += ppm_list_words(room);
    PpmCounts wider = ppm_slot_counts(ppm, slot);
    for (uint32_t i = 0; i < distinct; i++) put(&wider, i, old.symbols[i], old.counts[i]);
    if (!(before.link & PPM_SINGLE))
        memset(ppm->lists + before.link, 0, ppm_list_words(distinct) * sizeof *ppm->lists);
    return STATUS_OK;
}

Status ppm_append(Ppm *ppm, PpmSlot *slot, uint32_t distinct, uint8_t symbol, uint32_t count) {
    if (!distinct || distinct == 256) return STATUS_CORRUPT;
    if (slot->link & PPM_SINGLE || distinct == ppm->lists[slot->link] >> 16) {
        Status status = widen(ppm, slot, distinct);
        if (status) return status;
    }
    PpmCounts list = ppm_slot_counts(ppm, slot);
    put(&list, distinct, symbol, count);
    ppm->lists[slot->link]++;
    slot->total += count;
    return STATUS_OK;
}

void ppm_decrease(Ppm *ppm, uint32_t order, History context, uint8_t symbol, uint32_t count) {
    PpmSlot *slot = ppm_probe(&ppm->tables[order], context);
    PpmCounts seen = ppm_slot_counts(ppm, slot);
    uint32_t place = ppm_place(&seen, symbol), last = seen.distinct - 1;
    if (place >= seen.distinct) return;
    if (!(slot->link & PPM_SINGLE) && !(((uint32_t *)seen.counts)[place] -= count)) {
        put(&seen, place, seen.symbols[last], seen.counts[last]);
        put(&seen, last, 0, 0);
        if (seen.places) ((uint8_t *)seen.places)[symbol] = 0;
        ppm->lists[slot->link]--;
    }
    if (!(slot->total -= count)) ppm_vacate(&ppm->tables[order], slot);
}
