#include "stress/network.h"

/* Eight running sums, which the compiler can keep in vectors without reordering anything. */
static float dot(const float *a, const float *b, size_t size) {
    float sums[8] = {0};
    for (size_t i = 0; i < size; i += 8)
        for (size_t lane = 0; lane < 8; lane++) sums[lane] += a[i + lane] * b[i + lane];
    return sums[0] + sums[1] + sums[2] + sums[3] + sums[4] + sums[5] + sums[6] + sums[7];
}

/* Sums `width` weights of every feature. With a constant width the sums stay in registers. */
static inline void sum_block(const float *table, const Activation *activation, size_t width,
                             float gain, float *into) {
    float sums[32] = {0};
    for (uint32_t f = 0; f < activation->count; f++) {
        const float *row = table + activation->starts[f];
        for (size_t i = 0; i < width; i++) sums[i] += row[i];
    }
    for (size_t i = 0; i < width; i++) into[i] = gain * sums[i];
}

static void sum_rows(const float *table, const Activation *activation, size_t width, float gain,
                     float *into) {
    size_t i = 0;
    for (; i + 32 <= width; i += 32) sum_block(table + i, activation, 32, gain, into + i);
    for (; i + 8 <= width; i += 8) sum_block(table + i, activation, 8, gain, into + i);
    for (; i + 4 <= width; i += 4) sum_block(table + i, activation, 4, gain, into + i);
    if (i < width) sum_block(table + i, activation, 2, gain, into + i);
}

void activate(const Network *network, Activation *activation, float gain) {
    size_t size = network->units;
    if (!size) {
        sum_rows(network->table, activation, network->outputs, gain, activation->outputs);
        return;
    }
    float *units = activation->units;
    sum_rows(network->table, activation, size, gain, units);
    for (size_t i = 0; i < size; i++) units[i] = units[i] > 0 ? units[i] : 0;
    for (size_t o = 0; o < network->outputs; o++)
        activation->outputs[o] = dot(units, network->output_weights + o * size, size);
}

/* Given which units are active the network is linear, so its features' parts add up exactly. */
static double part_of(const Network *network, const Activation *activation, uint32_t feature,
                      uint32_t output) {
    const float *row = network->table + activation->starts[feature];
    if (!network->units) return row[output];
    double part = 0;
    for (uint32_t i = 0; i < network->units; i++)
        if (activation->units[i] > 0)
            part += row[i] * network->output_weights[output * network->units + i];
    return part;
}

void explain_network(const Network *network, const Word *word, const Stressing *stressing,
                     double *letter_bits) {
    for (uint32_t s = 0, met = 0; s < word->syllables; s++) {
        uint32_t at = word->nuclei[s], mark = mark_at(stressing, at);
        if (!mark || mark > word->model->marks) continue;
        uint32_t role = role_start(word, ++met == stressing->count);
        Activation activation;
        find_features(network, word, s, &activation);
        activate(network, &activation, 1);
        for (uint32_t f = 0; f < network->features; f++) {
            double nats = part_of(network, &activation, f, role) +
                          part_of(network, &activation, f, role + mark);
            uint64_t seen = letters_seen(&network->templates[f], word, at);
            double share = -nats * BITS_PER_NAT / __builtin_popcountll(seen);
            for (; seen; seen &= seen - 1) letter_bits[__builtin_ctzll(seen)] += share;
        }
    }
}
