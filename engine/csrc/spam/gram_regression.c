#include "api/gram_regression.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "stop.h"

#define WIDTH 4

/* The buckets of one text, each once. `met` is all zero between texts. */
typedef struct {
    uint32_t count;
    double value; /* of each feature */
    uint64_t met[GRAM_BUCKETS / 64];
    uint32_t buckets[];
} Features;

static Features *features_for(const uint64_t *ends, size_t count) {
    size_t longest = 0;
    for (size_t t = 0, start = 0; t < count; start = ends[t++])
        if (ends[t] - start > longest) longest = ends[t] - start;
    return calloc(1, sizeof(Features) + longest * sizeof(uint32_t));
}

static inline uint32_t bucket_at(const uint8_t *text) {
    uint32_t gram;
    memcpy(&gram, text, WIDTH);
    return (uint32_t)(gram * 0x9E3779B97F4A7C15u >> 32) / (UINT32_MAX / GRAM_BUCKETS + 1);
}

/* Finds the text's features and returns their log-odds. */
static double read_text(Features *features, const float *weights, const uint8_t *text,
                        size_t length) {
    uint32_t count = 0;
    for (size_t i = 0; i + WIDTH <= length; i++) {
        uint32_t bucket = bucket_at(text + i);
        uint64_t *word = &features->met[bucket / 64], bit = (uint64_t)1 << bucket % 64;
        __builtin_prefetch(&weights[bucket]);
        features->buckets[count] = bucket;
        count += !(*word & bit);
        *word |= bit;
    }
    double sum = 0;
    for (uint32_t f = 0; f < count; f++) {
        sum += weights[features->buckets[f]];
        features->met[features->buckets[f] / 64] = 0;
    }
    features->count = count;
    features->value = count ? 1 / sqrt(count) : 0;
    return sum * features->value;
}

static Status share_out(const Features *features, const float *weights, const uint8_t *text,
                        size_t length, double *shares) {
    uint32_t *occurrences = calloc(GRAM_BUCKETS, sizeof *occurrences);
    if (!occurrences) return STATUS_NO_MEMORY;
    for (size_t i = 0; i < length; i++) shares[i] = 0;
    for (size_t i = 0; i + WIDTH <= length; i++) occurrences[bucket_at(text + i)]++;
    for (size_t i = 0; i + WIDTH <= length; i++) {
        uint32_t bucket = bucket_at(text + i);
        double share = weights[bucket] * features->value / WIDTH / occurrences[bucket];
        for (size_t j = i; j < i + WIDTH; j++) shares[j] += share;
    }
    free(occurrences);
    return STATUS_OK;
}

Status gram_regression_score(const float *weights, const uint8_t *texts, const uint64_t *ends,
                             size_t count, double *log_odds, double *shares, const StopFlag *stop) {
    Features *features = features_for(ends, count);
    Status status = features ? STATUS_OK : STATUS_NO_MEMORY;
    for (size_t t = 0, start = 0; t < count && !status; start = ends[t++]) {
        log_odds[t] = read_text(features, weights, texts + start, ends[t] - start);
        if (!isfinite(log_odds[t])) status = STATUS_CORRUPT;
        else if (stop_requested(stop)) status = STATUS_CANCELLED;
        else if (shares)
            status = share_out(features, weights, texts + start, ends[t] - start, shares + start);
    }
    free(features);
    return status;
}

Status gram_regression_learn(float *weights, float *squares, const uint8_t *texts,
                             const uint64_t *ends, size_t count, const uint8_t *targets,
                             double rate, double damping, double *log_odds, const StopFlag *stop) {
    Features *features = features_for(ends, count);
    if (!features) return STATUS_NO_MEMORY;
    for (size_t t = 0, start = 0; t < count && !stop_requested(stop); start = ends[t++]) {
        log_odds[t] = read_text(features, weights, texts + start, ends[t] - start);
        if (targets[t] > 1) continue;
        /* w += rate * g / sqrt(damping + sum of g^2) */
        float gradient = (float)((targets[t] - 1 / (1 + exp(-log_odds[t]))) * features->value);
        float step = (float)rate * gradient, square = gradient * gradient;
        for (uint32_t f = 0; f < features->count; f++) {
            uint32_t bucket = features->buckets[f];
            weights[bucket] += step / sqrtf((float)damping + (squares[bucket] += square));
        }
    }
    free(features);
    return stop_requested(stop) ? STATUS_CANCELLED : STATUS_OK;
}
