/* A lookup is a chain of cache misses: slot, list, place, count. Each loop here takes the whole
 * block one link further and asks for the next, so that the misses overlap. A mispredicted branch
 * would end that overlap, so lookups are sorted into kinds by counting, not by branching. */
#include "ppm/lookup.h"

typedef struct {
    uint16_t members[LOOKUP_BLOCK];
    uint32_t size;
} Kind;

static inline void add_if(Kind *kind, uint32_t member, bool belongs) {
    kind->members[kind->size] = (uint16_t)member;
    kind->size += belongs;
}

/* `ppm_probe` for all, in rounds: each takes those that are not yet there one slot on. */
static void probe(const PpmTable table, const Lookup *lookups, uint32_t size, uint32_t *at) {
    Kind moving;
    for (uint32_t v = 0; v < size; v++) {
        at[v] = ppm_home(&table, lookups[v].context);
        __builtin_prefetch(&table.slots[at[v]]);
        moving.members[v] = (uint16_t)v;
    }
    for (uint32_t left = table.capacity; left && size; left--, size = moving.size) {
        moving.size = 0;
        for (uint32_t m = 0; m < size; m++) {
            uint32_t v = moving.members[m];
            const PpmSlot *slot = &table.slots[at[v]];
            bool other = (slot->context != lookups[v].context) & !!slot->total;
            uint32_t next = at[v] + other;
            at[v] = next = next == table.capacity ? 0 : next;
            __builtin_prefetch(&table.slots[next]);
            add_if(&moving, v, other);
        }
    }
}

void ppm_look_up(const Ppm *ppm, uint32_t order, Lookup *lookups, uint32_t size) {
    const PpmSlot *slots = ppm->tables[order].slots;
    uint32_t at[LOOKUP_BLOCK];
    Kind listed, brief, lengthy;
    listed.size = brief.size = lengthy.size = 0;
    probe(ppm->tables[order], lookups, size, at);
    for (uint32_t v = 0; v < size; v++) { /* this settles free and single slots */
        const PpmSlot *slot = &slots[at[v]];
        lookups[v].seen = ppm_single_counts(slot);
        lookups[v].count = slot->total & -(uint32_t)((uint8_t)slot->link == lookups[v].symbol);
        add_if(&listed, v, !!slot->total & !(slot->link & PPM_SINGLE));
    }
    for (uint32_t m = 0; m < listed.size; m++)
        ppm_prefetch_list(ppm, &slots[at[listed.members[m]]]);
    for (uint32_t m = 0; m < listed.size; m++) {
        uint32_t v = listed.members[m];
        const PpmCounts seen = lookups[v].seen = ppm_slot_counts(ppm, &slots[at[v]]);
        __builtin_prefetch(seen.counts);
        add_if(&brief, v, !seen.places);
        add_if(&lengthy, v, seen.places);
    }
    for (uint32_t m = 0; m < brief.size; m++) {
        Lookup *lookup = &lookups[brief.members[m]];
        lookup->count = ppm_count(&lookup->seen, lookup->symbol);
    }
    for (uint32_t m = 0; m < lengthy.size; m++) {
        Lookup *lookup = &lookups[lengthy.members[m]];
        lookup->count = ppm_count(&lookup->seen, lookup->symbol);
    }
}
