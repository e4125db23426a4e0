/* Squared-hinge SVMs, one for each category, on features scaled by their naive Bayes evidence.
 *
 * Category c scores a row x as
 *     bias[c] + sum(x[j] * weight[j][c]) / sqrt(sum(x[j]^2 * evidence[j][c])),
 * where evidence is the absolute log-ratio of feature j inside and outside the category.
 *
 * A model's `codes` hold, for each column, a byte for each category's weight and then one for each
 * evidence. Code q stands for q * |q|, which keeps small weights precise; the category's `scale`
 * restores the size of the quotient above. Any codes are safe to score with. */
#pragma once
#include "status.h"

#define SVM_LANES 8

/* The `count` rows listed in `chosen`, of compressed sparse rows with columns below `width`. */
typedef struct {
    const int64_t *starts, *chosen;
    const int32_t *columns;
    const float *values;
    size_t count, width;
} SparseRows;

/* Points `rows` at its arrays, which must outlive it. */
void svm_rows(SparseRows *rows, const int64_t *starts, const int32_t *columns, const float *values,
              const int64_t *chosen);

/* Fits up to SVM_LANES of a model's `categories`, from `first` on, and writes their part of the
 * outputs. Bit c of targets[i] says whether chosen row i is in category first + c. */
Status svm_fit(const SparseRows *rows, const uint8_t *targets, uint32_t first, uint32_t categories,
               uint32_t seed, const StopFlag *stop, int8_t *codes, float *scale, float *bias);

/* Adds the two sums of each row and category, in units of the codes, to `dots` and `squares`. */
void svm_sums(const SparseRows *rows, const int8_t *codes, uint32_t categories, float *dots,
              float *squares);
