/* A text's topic is its direction in the leading singular vectors of the text-by-term matrix,
 * found by subspace iteration. Every sum runs in a fixed order, which a threaded BLAS does not
 * promise, so picks are the same on any number of cores. */
#include <math.h>
#include <string.h>

#include "api/text.h"
#include "memory.h"
#include "stop.h"

enum { ITERATIONS = 3, SHRINKAGE = 2 };

#define EACH_TOPIC(k) for (size_t k = 0; k < TEXT_TOPICS; k++)

typedef struct {
    float of[TEXT_TOPICS];
} Topic;

typedef struct {
    const int32_t *terms;
    const int64_t *starts;
    size_t texts, vocabulary_size;
} Matrix;

static inline void add_scaled(Topic *restrict sum, const Topic *restrict topic, float scale) {
    EACH_TOPIC(k) sum->of[k] += scale * topic->of[k];
}

static inline float dot(const Topic *a, const Topic *b) {
    float parts[4] = {0};
    for (size_t k = 0; k < TEXT_TOPICS; k += 4)
        for (size_t lane = 0; lane < 4; lane++) parts[lane] += a->of[k + lane] * b->of[k + lane];
    return (parts[0] + parts[1]) + (parts[2] + parts[3]);
}

/* Without `weights`, every text that holds a term counts once. */
static void to_terms(Matrix matrix, const float *weights, const Topic *texts, Topic *terms) {
    memset(terms, 0, matrix.vocabulary_size * sizeof *terms);
    for (size_t t = 0; t < matrix.texts; t++)
        for (int64_t i = matrix.starts[t]; i < matrix.starts[t + 1]; i++)
            add_scaled(&terms[matrix.terms[i]], &texts[t], weights ? weights[i] : 1);
}

static void to_texts(Matrix matrix, const float *weights, const Topic *terms, Topic *texts) {
    for (size_t t = 0; t < matrix.texts; t++) {
        Topic sum = {{0}};
        for (int64_t i = matrix.starts[t]; i < matrix.starts[t + 1]; i++)
            add_scaled(&sum, &terms[matrix.terms[i]], weights[i]);
        texts[t] = sum;
    }
}

/* Modified Gram-Schmidt on the columns. One that the earlier ones already span becomes zero. */
static void orthonormalise(Topic *texts, size_t count) {
    EACH_TOPIC(column) {
        Topic overlap = {{0}};
        for (size_t t = 0; t < count; t++) add_scaled(&overlap, &texts[t], texts[t].of[column]);
        float length = sqrtf(overlap.of[column]), scale = length > 1e-3f ? 1 / length : 0;
        EACH_TOPIC(k) overlap.of[k] *= k > column ? -scale * scale : 0;
        for (size_t t = 0; t < count; t++) {
            float value = texts[t].of[column];
            add_scaled(&texts[t], &overlap, value);
            texts[t].of[column] = value * scale;
        }
    }
}

static void centre(Topic *texts, size_t count) {
    Topic mean = {{0}};
    for (size_t t = 0; t < count; t++) add_scaled(&mean, &texts[t], 1 / (float)count);
    for (size_t t = 0; t < count; t++) add_scaled(&texts[t], &mean, -1);
}

static void to_unit_length(Topic *texts, size_t count) {
    for (size_t t = 0; t < count; t++) {
        float length = sqrtf(dot(&texts[t], &texts[t]));
        EACH_TOPIC(k) texts[t].of[k] = length > 0 ? texts[t].of[k] / length : 0;
    }
}

static void agree(Matrix matrix, const Topic *texts, Topic *terms, uint32_t *holders,
                  float *agreement) {
    to_terms(matrix, NULL, texts, terms);
    for (int64_t i = 0; i < matrix.starts[matrix.texts]; i++) holders[matrix.terms[i]]++;
    for (size_t t = 0; t < matrix.texts; t++) {
        float with_itself = dot(&texts[t], &texts[t]);
        for (int64_t i = matrix.starts[t]; i < matrix.starts[t + 1]; i++)
            agreement[i] = (dot(&texts[t], &terms[matrix.terms[i]]) - with_itself) /
                           (float)(holders[matrix.terms[i]] + SHRINKAGE);
    }
}

Status text_topic_agreement(const int32_t *terms, const int64_t *term_starts, const float *weights,
                            size_t texts, size_t vocabulary_size, float *topics, float *agreement,
                            const StopFlag *stop) {
    Matrix matrix = {terms, term_starts, texts, vocabulary_size};
    Topic *of_texts = (Topic *)topics, *of_terms = large_alloc(vocabulary_size, sizeof(Topic));
    uint32_t *holders = large_alloc(vocabulary_size, sizeof *holders);
    Status status = of_terms && holders ? STATUS_OK : STATUS_NO_MEMORY;
    for (int i = 0; i < ITERATIONS && !status; i++) {
        to_terms(matrix, weights, of_texts, of_terms);
        to_texts(matrix, weights, of_terms, of_texts);
        orthonormalise(of_texts, texts);
        if (stop_requested(stop)) status = STATUS_CANCELLED;
    }
    if (!status) {
        centre(of_texts, texts);
        to_unit_length(of_texts, texts);
        centre(of_texts, texts);
        agree(matrix, of_texts, of_terms, holders, agreement);
    }
    large_free(of_terms);
    large_free(holders);
    return status;
}
