/* A lookup is a chain of cache misses: slot, list, place, count. Each loop here takes the whole
 * block one link further and asks for the next, so that the misses overlap. */
#include "ppm/lookup.h"

#define AHEAD 32

static inline void prefetch_slots(const PpmTable *table, History context) {
    uintptr_t home = (uintptr_t)&table->slots[ppm_home(table, context)];
    __builtin_prefetch((const void *)home);
    __builtin_prefetch((const void *)(home + 2 * sizeof(PpmSlot)));
}

void ppm_look_up(const Ppm *ppm, uint32_t order, Lookup *lookups, uint32_t size) {
    static const PpmSlot free_slot;
    const PpmTable *table = &ppm->tables[order];
    const PpmSlot *slots[LOOKUP_BLOCK];
    uint32_t listed[LOOKUP_BLOCK], lists = 0;
    for (uint32_t v = 0; v < size && v < AHEAD; v++) prefetch_slots(table, lookups[v].context);
    for (uint32_t v = 0; v < size; v++) {
        if (v + AHEAD < size) prefetch_slots(table, lookups[v + AHEAD].context);
        const PpmSlot *slot = ppm_probe(table, lookups[v].context);
        slots[v] = slot = slot ? slot : &free_slot;
        /* Free and single slots are settled here, with no branch on which they are. */
        lookups[v].seen = ppm_single_counts(slot);
        lookups[v].count = slot->total & -(uint32_t)((uint8_t)slot->link == lookups[v].symbol);
        ppm_prefetch_list(ppm, slot);
        listed[lists] = v;
        lists += !!slot->total & !(slot->link & PPM_SINGLE);
    }
    for (uint32_t l = 0; l < lists; l++) {
        Lookup *lookup = &lookups[listed[l]];
        lookup->seen = ppm_slot_counts(ppm, slots[listed[l]]);
        const uint8_t *places = lookup->seen.places;
        __builtin_prefetch(places ? places + lookup->symbol : (const void *)lookup->seen.counts);
    }
    for (uint32_t l = 0; l < lists; l++) {
        Lookup *lookup = &lookups[listed[l]];
        lookup->count = ppm_count(&lookup->seen, lookup->symbol);
    }
}
