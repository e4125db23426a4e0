/* Sums over one sparse row. Fitting waits on memory, so it serves SVM_LANES categories with each
 * cache line that it fetches. */
#pragma once
#include <math.h>

#include "api/svm.h"

/* Four floats, which every processor adds in one step. */
typedef float Quad __attribute__((vector_size(16)));

typedef union {
    Quad quad[2];
    float lane[SVM_LANES];
} Lanes;

/* All that fitting keeps for one column. */
typedef struct {
    Lanes weight, evidence;
} Cell;

typedef struct {
    const int32_t *columns;
    const float *values;
    size_t size;
} Row;

enum { AHEAD = 128 }; /* columns between a prefetch and its use: as long as memory takes */

static inline Row row_at(const SparseRows *rows, size_t i) {
    const int64_t *start = rows->starts + rows->chosen[i];
    return (Row){rows->columns + *start, rows->values + *start, (size_t)(start[1] - *start)};
}

/* Starts to fetch the cells that a loop over the row comes to before its own prefetches do. */
static inline void row_prefetch(Row row, const Cell *cells) {
    for (size_t j = 0; j < row.size && j < AHEAD; j++) __builtin_prefetch(cells + row.columns[j]);
}

/* The row's score in each lane, without the bias, and in `inverse_length` what scaled it. */
static inline Lanes row_score(Row row, const Cell *cells, Lanes *inverse_length) {
    Lanes dot = {0}, squares = {0};
    row_prefetch(row, cells);
    for (size_t j = 0; j < row.size; j++) {
        if (j + AHEAD < row.size) __builtin_prefetch(cells + row.columns[j + AHEAD]);
        const Cell *cell = cells + row.columns[j];
        float value = row.values[j];
        for (int half = 0; half < 2; half++) {
            dot.quad[half] += value * cell->weight.quad[half];
            squares.quad[half] += value * value * cell->evidence.quad[half];
        }
    }
    Lanes score;
    for (int c = 0; c < SVM_LANES; c++) {
        inverse_length->lane[c] = squares.lane[c] > 0 ? 1 / sqrtf(squares.lane[c]) : 0;
        score.lane[c] = dot.lane[c] * inverse_length->lane[c];
    }
    return score;
}

/* weight += step * value * evidence */
static inline void row_add(Row row, Cell *cells, Lanes step) {
    for (size_t j = 0; j < row.size; j++) {
        Cell *cell = cells + row.columns[j];
        float value = row.values[j];
        for (int half = 0; half < 2; half++)
            cell->weight.quad[half] += value * step.quad[half] * cell->evidence.quad[half];
    }
}

/* Sets the evidence of zeroed cells. It stays zero for a column that no chosen row has. */
void cells_weigh_evidence(const SparseRows *rows, const uint8_t *targets, Cell *cells);

/* Writes the first `lanes` of each cell as codes, in rows for `categories`, and their scales. */
void cells_encode(const Cell *cells, size_t width, uint32_t lanes, uint32_t categories,
                  int8_t *codes, float *scale);
