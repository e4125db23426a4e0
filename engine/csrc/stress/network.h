/* Scores each way to stress each syllable, from hashed features of the letters around it.
 *
 * A word's last stress and its earlier ones have outputs of their own. Each role has one output for
 * any mark, then one for each mark. A stressing scores the sum over its stresses, in nats. */
#pragma once
#include "stress/model.h"

#define MOST_OUTPUTS (2 * (STRESS_MOST_MARKS + 1))
#define BITS_PER_NAT 1.4426950408889634

typedef float Outputs[MOST_OUTPUTS];

/* What a network makes of one syllable. */
typedef struct {
    uint32_t count, starts[STRESS_MOST_FEATURES]; /* of each feature's weights in the table */
    float units[STRESS_MOST_UNITS];
    Outputs outputs;
} Activation;

static inline uint32_t role_start(const Word *word, bool is_last) {
    return is_last ? 0 : word->model->marks + 1;
}

static inline float stress_score(const Word *word, const float *outputs, bool is_last,
                                 uint32_t mark) {
    const float *role = outputs + role_start(word, is_last);
    return role[0] + role[mark];
}

void find_features(const Network *network, const Word *word, uint32_t syllable, Activation *into);

/* The letters that a feature of the syllable at `at` looks at, as a bit for each place. */
uint64_t letters_seen(const StressTemplate *template, const Word *word, uint32_t at);

/* Fills in `units` and `outputs` from the features, each of which counts `gain` times. */
void activate(const Network *network, Activation *activation, float gain);

/* Adds to `letter_bits` each letter's share of what the network charges for a stressing. */
void explain_network(const Network *network, const Word *word, const Stressing *stressing,
                     double *letter_bits);
