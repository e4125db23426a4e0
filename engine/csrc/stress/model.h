/* The parts of a stress model, and a word as they see it. */
#pragma once
#include <stdbool.h>

#include "api/stress.h"

#define BOUNDARY 0 /* the symbol before and after a word */

typedef struct {
    StressCoderSettings settings;
    Ppm *stages[STRESS_STAGES];
} StressCoder;

typedef struct {
    const StressTemplate *templates;
    uint32_t features, units, outputs;
    uint32_t rows; /* places in `table` where a feature's weights may start */
    float *table, *output_weights;
} Network;

struct StressModel {
    const uint8_t *kinds, (*stressed)[STRESS_MOST_MARKS + 1];
    uint32_t marks, network_count, coder_count;
    Network networks[STRESS_MOST_JUDGES];
    StressCoder coders[STRESS_MOST_JUDGES];
};

typedef struct Memo Memo;

typedef struct {
    const StressModel *model;
    Memo *memo; /* may be NULL */
    const uint8_t *letters;
    uint32_t length, syllables;
    uint8_t nuclei[STRESS_LONGEST_WORD]; /* the place of each syllable's vowel */
} Word;

Word word_of(const StressModel *model, const uint8_t *letters, uint32_t length);

static inline Word word_in(const StressModel *model, const uint8_t *letters, const uint64_t *ends,
                           size_t index) {
    uint64_t start = index ? ends[index - 1] : 0;
    return word_of(model, letters + start, (uint32_t)(ends[index] - start));
}

static inline bool takes_mark(const Word *word, uint32_t at, uint32_t mark) {
    return word->model->stressed[word->letters[at]][mark] != 0;
}

/* The mark on a letter, or 0. */
static inline uint8_t mark_at(const Stressing *stressing, uint32_t at) {
    for (uint32_t i = 0; i < stressing->count && i < STRESS_MOST_STRESSES; i++)
        if (stressing->at[i] == at) return stressing->mark[i] & STRESS_MOST_MARKS;
    return 0;
}

/* With one more stress, which may come before or after the others. There must be room. */
static inline Stressing with_stress(Stressing stressing, uint32_t at, uint32_t mark) {
    uint32_t i = stressing.count++;
    for (; i && i < STRESS_MOST_STRESSES && stressing.at[i - 1] > at; i--) {
        stressing.at[i] = stressing.at[i - 1];
        stressing.mark[i] = stressing.mark[i - 1];
    }
    if (i < STRESS_MOST_STRESSES) stressing.at[i] = (uint8_t)at, stressing.mark[i] = (uint8_t)mark;
    return stressing;
}
