/* Sums counts by leaf gram and hands them back in order. Two levels of bitmap stand in for a
 * sort, so the cost follows the grams touched and hardly the size of the tree. */
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A change to a gram's count in the sample and its weight in the data. */
typedef struct {
    uint32_t gram;
    int32_t count;
    double weight;
} Touch;

typedef struct {
    Touch *sums;
    uint64_t *touched, *touched_words;
    size_t blocks; /* of 64 * 64 grams */
} Tally;

/* Call `tally_free` whether or not this succeeds. */
bool tally_init(Tally *tally, size_t grams);
void tally_free(Tally *tally);

static inline void tally_add(Tally *tally, uint32_t gram, int32_t count, double weight) {
    tally->sums[gram].count += count;
    tally->sums[gram].weight += weight;
    tally->touched[gram / 64] |= UINT64_C(1) << gram % 64;
    tally->touched_words[gram / 4096] |= UINT64_C(1) << gram / 64 % 64;
}

/* Empties the tally into `touches` and returns their number. */
size_t tally_drain(Tally *tally, Touch *touches);
