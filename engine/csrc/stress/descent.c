/* Trains a network to give the right stressing the most probability among all stressings. */
#include <math.h>
#include <string.h>

#include "stress/network.h"

#define MOST_SYLLABLES 16   /* words with more are too rare to learn from */
#define NEGLIGIBLE 0.002f   /* an error that is not worth a step */
#define LARGEST_SCORE 40.0f /* keeps the product over all syllables finite */

static void drop_features(Activation *activation, double dropout, uint64_t *random) {
    uint32_t kept = 0, threshold = (uint32_t)(dropout * UINT32_MAX);
    for (uint32_t f = 0; f < activation->count; f++) {
        *random = *random * 6364136223846793005u + 1442695040888963407u;
        activation->starts[kept] = activation->starts[f];
        kept += *random >> 32 >= threshold;
    }
    activation->count = kept;
}

/* Replaces a role's outputs by the odds of each mark, after their sum, which it returns. */
static double to_odds(const Word *word, uint32_t syllable, float *outputs, bool is_last) {
    float *role = outputs + role_start(word, is_last), sum = 0;
    for (uint32_t mark = 1; mark <= word->model->marks; mark++) {
        float score = fmaxf(-LARGEST_SCORE, fminf(LARGEST_SCORE, role[0] + role[mark]));
        sum += role[mark] = takes_mark(word, word->nuclei[syllable], mark) ? expf(score) : 0;
    }
    return role[0] = sum;
}

/* Replaces each output by its probability. With odds L for the last stress and E for an earlier
 * one, all stressings together have the odds
 *     sum over s of L(s) * product over r < s of (1 + E(r)) */
static void to_probabilities(const Word *word, Activation *activations) {
    double ending[MOST_SYLLABLES], before[MOST_SYLLABLES], product = 1, total = 0, later = 0;
    for (uint32_t s = 0; s < word->syllables; s++) {
        before[s] = product;
        total += ending[s] = product * to_odds(word, s, activations[s].outputs, true);
        product *= 1 + to_odds(word, s, activations[s].outputs, false);
    }
    for (uint32_t s = word->syllables; s--; later += ending[s]) {
        float *last = activations[s].outputs, *earlier = last + role_start(word, false);
        double earlier_share = later / total / (1 + earlier[0]);
        for (uint32_t mark = 0; mark <= word->model->marks; mark++) {
            last[mark] = (float)(last[mark] * before[s] / total);
            earlier[mark] = (float)(earlier[mark] * earlier_share);
        }
    }
}

static inline void subtract(float *restrict from, const float *restrict amounts, float times,
                            size_t size) {
    for (size_t i = 0; i < size; i++) from[i] -= times * amounts[i];
}

/* `outputs` holds the errors. */
static void descend(const Network *network, const Activation *activation, float rate) {
    const float *errors = activation->outputs;
    size_t size = network->units;
    float unit_errors[STRESS_MOST_UNITS];
    memset(unit_errors, 0, size * sizeof *unit_errors);
    bool matters = false;
    for (size_t o = 0; o < network->outputs; o++) {
        if (fabsf(errors[o]) < NEGLIGIBLE) continue;
        matters = true;
        subtract(unit_errors, network->output_weights + o * size, -errors[o], size);
        subtract(network->output_weights + o * size, activation->units, rate * errors[o], size);
    }
    if (!matters) return;
    for (size_t i = 0; i < size; i++)
        unit_errors[i] = activation->units[i] > 0 ? unit_errors[i] : 0;
    for (uint32_t f = 0; f < activation->count; f++)
        subtract(network->table + activation->starts[f], size ? unit_errors : errors, rate,
                 size ? size : network->outputs);
}

static bool can_learn(const Word *word, const Stressing *answer) {
    uint32_t found = 0;
    for (uint32_t s = 0; s < word->syllables; s++) found += mark_at(answer, word->nuclei[s]) != 0;
    return found && found == answer->count && word->syllables <= MOST_SYLLABLES;
}

void stress_train_network(StressModel *model, uint32_t index, const uint8_t *letters,
                          const uint64_t *ends, const Stressing *answers, const uint32_t *order,
                          size_t steps, const StressLesson *lesson) {
    const Network *network = &model->networks[index];
    uint64_t random = lesson->seed;
    Activation activations[MOST_SYLLABLES];
    for (size_t step = 0; step < steps; step++) {
        Word word = word_in(model, letters, ends, order[step]);
        const Stressing *answer = &answers[order[step]];
        if (!can_learn(&word, answer)) continue;
        for (uint32_t s = 0; s < word.syllables; s++) {
            find_features(network, &word, s, &activations[s]);
            drop_features(&activations[s], lesson->dropout, &random);
        }
        for (uint32_t s = 0; s < word.syllables; s++)
            activate(network, &activations[s], (float)(1 / (1 - lesson->dropout)));
        to_probabilities(&word, activations);
        for (uint32_t s = 0, met = 0; s < word.syllables; s++) {
            uint32_t mark = mark_at(answer, word.nuclei[s]);
            if (mark) {
                float *role = activations[s].outputs + role_start(&word, ++met == answer->count);
                role[0] -= 1, role[mark] -= 1;
            }
            descend(network, &activations[s], (float)lesson->rate);
        }
    }
}
