/* Asks every judge about a word's choices. */
#include <stdlib.h>
#include <string.h>

#include "stress/search.h"

#define HOPELESS_BITS 22 /* behind the best, by all networks: not worth the coders' time */

typedef Outputs WordOutputs[STRESS_LONGEST_WORD];

static void run_networks(const Word *word, WordOutputs *each, WordOutputs sum) {
    const StressModel *model = word->model;
    memset(sum, 0, word->syllables * sizeof *sum);
    for (uint32_t n = 0; n < model->network_count; n++)
        for (uint32_t s = 0; s < word->syllables; s++) {
            Activation activation;
            find_features(&model->networks[n], word, s, &activation);
            activate(&model->networks[n], &activation, 1);
            for (uint32_t o = 0; o < model->networks[n].outputs; o++)
                sum[s][o] += each[n][s][o] = activation.outputs[o];
        }
}

static double network_bits(const Word *word, Outputs *outputs, const Stressing *stressing) {
    double nats = 0;
    for (uint32_t s = 0, met = 0; s < word->syllables; s++) {
        uint32_t mark = mark_at(stressing, word->nuclei[s]);
        if (mark && mark <= word->model->marks)
            nats += stress_score(word, outputs[s], ++met == stressing->count, mark);
    }
    return -nats * BITS_PER_NAT;
}

static void seek(const Word *word, Outputs *outputs, Stressing *choices) {
    uint32_t networks = word->model->network_count;
    Beam found = {.width = STRESS_CHOICES};
    if (networks)
        search_networks(word, outputs, &found);
    else
        search_coders(word, &found);
    for (uint32_t i = 0; i < found.count; i++) {
        bool is_hopeless = found.paths[i].bits - found.paths[0].bits > HOPELESS_BITS;
        if (i < 2 || !networks || !is_hopeless) choices[i] = found.paths[i].stressing;
    }
}

static double typed_bits(const StressModel *model, const float *row) {
    double bits = 0;
    for (uint32_t c = 0; c < model->coder_count; c++)
        if (model->coders[c].settings.typed) bits += row[c];
    return bits;
}

/* Leaves of the typed coders' bits only the excess over the best marks at the same position. */
static void keep_excess(const StressModel *model, const Stressing *choices, float *bits) {
    uint32_t judges = model->coder_count;
    float whole[STRESS_CHOICES * STRESS_MOST_JUDGES];
    memcpy(whole, bits, STRESS_CHOICES * judges * sizeof *bits);
    for (uint32_t i = 0; i < STRESS_CHOICES; i++) {
        const float *best = whole + i * judges;
        for (uint32_t j = 0; j < STRESS_CHOICES; j++)
            if (!memcmp(&choices[i], &choices[j], offsetof(Stressing, mark)) &&
                typed_bits(model, whole + j * judges) < typed_bits(model, best))
                best = whole + j * judges;
        for (uint32_t c = 0; c < judges; c++)
            if (model->coders[c].settings.typed) bits[i * judges + c] -= best[c];
    }
}

void stress_judge(const StressModel *model, const uint8_t *letters, const uint64_t *ends,
                  size_t count, Stressing *choices, float *bits) {
    uint32_t networks = model->network_count, judges = networks + model->coder_count;
    WordOutputs each[STRESS_MOST_JUDGES], sum;
    Memo *memo = calloc(1, sizeof *memo);
    for (size_t w = 0; w < count; w++, choices += STRESS_CHOICES, bits += STRESS_CHOICES * judges) {
        Word word = word_in(model, letters, ends, w);
        word.memo = memo;
        run_networks(&word, each, sum);
        if (!choices->count) seek(&word, sum, choices);
        memset(bits, 0, STRESS_CHOICES * judges * sizeof *bits);
        for (uint32_t i = 0; i < STRESS_CHOICES && choices[i].count; i++) {
            float *row = bits + i * judges;
            for (uint32_t n = 0; n < networks; n++)
                *row++ = (float)network_bits(&word, each[n], &choices[i]);
            for (uint32_t c = 0; c < model->coder_count; c++)
                *row++ = (float)stress_code(&model->coders[c], &word, &choices[i], NULL);
        }
        if (!networks) keep_excess(model, choices, bits);
    }
    free(memo);
}

void stress_explain(const StressModel *model, const uint8_t *letters, uint32_t length,
                    const Stressing *stressing, double *bits) {
    Word word = word_of(model, letters, length);
    memset(bits, 0, (model->network_count + model->coder_count) * length * sizeof *bits);
    for (uint32_t n = 0; n < model->network_count; n++, bits += length)
        explain_network(&model->networks[n], &word, stressing, bits);
    for (uint32_t c = 0; c < model->coder_count; c++, bits += length)
        stress_code(&model->coders[c], &word, stressing, bits);
}
