#include "cers/tally.h"

#include "memory.h"

bool tally_init(Tally *tally, size_t grams) {
    tally->blocks = grams / 4096 + 1;
    tally->sums = large_alloc(grams, sizeof(Touch));
    tally->touched = large_alloc(tally->blocks * 64, sizeof(uint64_t));
    tally->touched_words = large_alloc(tally->blocks, sizeof(uint64_t));
    return tally->sums && tally->touched && tally->touched_words;
}

void tally_free(Tally *tally) {
    large_free(tally->sums);
    large_free(tally->touched);
    large_free(tally->touched_words);
}

static inline size_t pop_lowest(uint64_t *bits) {
    size_t lowest = (size_t)__builtin_ctzll(*bits);
    *bits &= *bits - 1;
    return lowest;
}

size_t tally_drain(Tally *tally, Touch *touches) {
    size_t count = 0;
    for (size_t block = 0; block < tally->blocks; block++)
        while (tally->touched_words[block]) {
            size_t word = block * 64 + pop_lowest(&tally->touched_words[block]);
            while (tally->touched[word])
                touches[count++].gram = (uint32_t)(word * 64 + pop_lowest(&tally->touched[word]));
        }
    for (size_t i = 0; i < count; i++) {
        Touch *sum = &tally->sums[touches[i].gram];
        touches[i] = (Touch){touches[i].gram, sum->count, sum->weight};
        *sum = (Touch){0, 0, 0};
    }
    return count;
}
