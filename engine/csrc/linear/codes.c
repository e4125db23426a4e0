/* A fitted model at two bytes for each feature and category, and scoring with it. */
#include <stdlib.h>

#include "linear/rows.h"

enum { TOP = INT8_MAX };

/* What code 1 stands for, when the largest code is to stand for `largest`. */
static float unit_for(float largest) {
    return largest > 0 ? largest / (TOP * TOP) : 1;
}

static inline int8_t encode(float units) {
    return (int8_t)copysignf(sqrtf(fabsf(units)) + 0.5f, units);
}

void cells_encode(const Cell *cells, size_t width, uint32_t lanes, uint32_t categories,
                  int8_t *codes, float *scale) {
    float weight[SVM_LANES] = {0}, evidence[SVM_LANES] = {0}; /* the largest, then 1 / unit */
    for (size_t j = 0; j < width; j++)
        for (int c = 0; c < SVM_LANES; c++) {
            float size = fabsf(cells[j].weight.lane[c]), strength = cells[j].evidence.lane[c];
            weight[c] = size > weight[c] ? size : weight[c];
            evidence[c] = strength > evidence[c] ? strength : evidence[c];
        }
    for (uint32_t c = 0; c < lanes; c++) {
        weight[c] = 1 / unit_for(weight[c]);
        evidence[c] = 1 / unit_for(evidence[c]);
        scale[c] = sqrtf(evidence[c]) / weight[c];
    }
    for (size_t j = 0; j < width; j++, codes += 2 * (size_t)categories)
        for (uint32_t c = 0; c < lanes; c++) {
            codes[c] = encode(cells[j].weight.lane[c] * weight[c]);
            codes[categories + c] = encode(cells[j].evidence.lane[c] * evidence[c]);
        }
}

static void row_sums(Row row, const int8_t *codes, size_t categories, float *restrict dots,
                     float *restrict squares) {
    size_t stride = 2 * categories;
    for (size_t j = 0; j < row.size; j++) {
        if (j + AHEAD < row.size) {
            const int8_t *later = codes + stride * (size_t)row.columns[j + AHEAD];
            __builtin_prefetch(later);
            __builtin_prefetch(later + stride - 1);
        }
        const int8_t *weights = codes + stride * (size_t)row.columns[j];
        const int8_t *evidence = weights + categories;
        float value = row.values[j];
        for (size_t c = 0; c < categories; c++) {
            dots[c] += value * (int16_t)(weights[c] * abs(weights[c]));
            squares[c] += value * value * (int16_t)(evidence[c] * evidence[c]);
        }
    }
}

void svm_sums(const SparseRows *rows, const int8_t *codes, uint32_t categories, float *dots,
              float *squares) {
    for (size_t i = 0; i < rows->count; i++, dots += categories, squares += categories)
        row_sums(row_at(rows, i), codes, categories, dots, squares);
}
