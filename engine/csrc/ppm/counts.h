/* What one context of a PPM model has seen, and the estimate that follows from it. */
#pragma once
#include <string.h>

#include "ppm/model.h"

/* Points into the model, so it lasts until the model changes. */
typedef struct {
    const uint8_t *symbols;
    const uint32_t *counts;
    const uint8_t *places; /* NULL unless the list is long */
    uint32_t distinct, total;
} PpmCounts;

/* The counts in a slot that is free or holds its one symbol itself. */
static inline PpmCounts ppm_single_counts(const PpmSlot *slot) {
    const uint8_t *symbol = (const uint8_t *)slot + offsetof(PpmSlot, link);
    return (PpmCounts){symbol, &slot->total, NULL, !!slot->total, slot->total};
}

/* The counts in a slot. A missing, free or damaged slot has none. */
static inline PpmCounts ppm_slot_counts(const Ppm *ppm, const PpmSlot *slot) {
    static const uint32_t nothing[2];
    const PpmCounts none = {(const uint8_t *)nothing, nothing, NULL, 0, 0};
    if (!slot || !slot->total) return none;
    if (slot->link & PPM_SINGLE) return ppm_single_counts(slot);
    if (slot->link >= ppm->list_words) return none;
    const uint32_t *list = ppm->lists + slot->link;
    uint32_t distinct = list[0] & 0xFFFF, room = list[0] >> 16;
    uint32_t end = slot->link + ppm_list_words(room);
    if ((distinct > room) | (room - 2 > 254) | (end > ppm->list_words)) return none;
    const uint32_t *counts = list + 1 + (room + 3) / 4;
    const uint8_t *places = (void *)((uintptr_t)(counts + room) * (room > PPM_SHORT_LIST));
    return (PpmCounts){(const uint8_t *)(list + 1), counts, places, distinct, slot->total};
}

/* The counts after the last `order` symbols of `history`. */
static inline PpmCounts ppm_counts(const Ppm *ppm, uint32_t order, History history) {
    return ppm_slot_counts(ppm, ppm_probe(&ppm->tables[order], history & context_mask(order)));
}

static inline void ppm_prefetch_list(const Ppm *ppm, const PpmSlot *slot) {
    uint32_t link = slot->link & -(uint32_t)(slot->link < ppm->list_words);
    __builtin_prefetch((const void *)((uintptr_t)ppm->lists + link * sizeof *ppm->lists));
}

/* The first place of `symbol` among eight bytes, or 8. */
static inline uint32_t place_among_eight(const uint8_t *symbols, uint8_t symbol) {
    const uint64_t ones = 0x0101010101010101u;
    uint64_t word;
    memcpy(&word, symbols, sizeof word);
    word ^= symbol * ones;
    uint64_t equal = (word - ones) & ~word & ones << 7;
    return (uint32_t)__builtin_ctzll(equal >> 7 | (uint64_t)1 << 63) / 8 + !equal;
}

/* Where the symbol is in the list; `distinct` or more if it is not there. */
static inline uint32_t ppm_place(const PpmCounts *seen, uint8_t symbol) {
    if (seen->places) {
        uint32_t place = seen->places[symbol];
        return place | (uint32_t)(seen->symbols[place] != symbol) << 8;
    }
    uint32_t place = place_among_eight(seen->symbols, symbol);
    return place + place / 8 * place_among_eight(seen->symbols + 8 * (seen->distinct > 8), symbol);
}

static inline uint32_t ppm_count(const PpmCounts *seen, uint8_t symbol) {
    uint32_t place = ppm_place(seen, symbol), present = -(uint32_t)(place < seen->distinct);
    return seen->counts[place & present] & present;
}

/* The probability of a symbol seen `count` times or, if that is 0, of the escape (Eq. 3.5, 3.6).
 * `total` and `distinct` leave out excluded symbols; with none left, the escape is certain. */
static inline double ppm_estimate(const PpmSettings *settings, int64_t count, int64_t total,
                                  int64_t distinct) {
    int64_t share = settings->escape_c ? count : 2 * count - !!count;
    int64_t whole = settings->escape_c ? total + distinct : 2 * total;
    int64_t unseen = -(int64_t)!count & distinct, any = -(int64_t)((distinct > 0) & (total > 0));
    return (double)(((share + unseen) & any) | (1 & ~any)) / (double)((whole & any) | (1 & ~any));
}

/* The probability of a symbol that no context has seen. */
static inline double ppm_uniform(const PpmSettings *settings, uint32_t excluded) {
    return excluded < settings->alphabet_size ? 1.0 / (settings->alphabet_size - excluded) : 1;
}
