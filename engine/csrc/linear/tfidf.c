#include <math.h>

#include "api/ngrams.h"

enum { AHEAD = 16 }; /* keys between a prefetch and its use */

/* Each key's column or -1, in two sweeps so that neither waits on memory. */
static void look_up(const uint32_t *vocabulary, const uint32_t *directory, uint32_t shift,
                    const uint32_t *keys, size_t count, int32_t *columns) {
    for (size_t i = 0; i < count; i++) columns[i] = (int32_t)directory[keys[i] >> shift];
    for (size_t i = 0; i < count; i++) {
        if (i + AHEAD < count) __builtin_prefetch(vocabulary + columns[i + AHEAD]);
        uint32_t at = (uint32_t)columns[i], end = directory[(keys[i] >> shift) + 1];
        while (at < end && vocabulary[at] != keys[i]) at++;
        columns[i] = at < end ? (int32_t)at : -1;
    }
}

void ngram_weigh(const uint32_t *vocabulary, const uint32_t *directory, uint32_t shift,
                 const float *idf, const float *block_lengths, const uint32_t *keys,
                 const uint8_t *counts, const int64_t *row_starts, size_t rows, int32_t *columns,
                 float *values, int64_t *row_sizes) {
    float sublinear[UINT8_MAX + 1] = {0};
    for (int count = 1; count <= UINT8_MAX; count++) sublinear[count] = (float)(1 + log(count));
    for (size_t row = 0; row < rows; row++) {
        int64_t start = row_starts[row], at = start, end = row_starts[row + 1], kept = 0;
        look_up(vocabulary, directory, shift, keys + at, (size_t)(end - at), columns);
        while (at < end) { /* a row lists one block after another */
            uint32_t block = keys[at] % NGRAM_BLOCKS;
            int64_t first = kept;
            float squares = 0;
            for (; at < end && keys[at] % NGRAM_BLOCKS == block; at++) {
                int32_t column = columns[at - start];
                if (column < 0) continue;
                float value = sublinear[counts[at]] * idf[column];
                squares += value * value;
                columns[kept] = column;
                values[kept++] = value;
            }
            float scale = squares > 0 ? block_lengths[block] / sqrtf(squares) : 0;
            for (int64_t i = first; i < kept; i++) values[i] *= scale;
        }
        row_sizes[row] = kept;
        columns += kept;
        values += kept;
    }
}
