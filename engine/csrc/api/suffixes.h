/* PPM probabilities for many texts at once, worked out once for each distinct gram.
 *
 * A gram is a symbol in its lowest byte, under the History that is its context. Grams are listed
 * by order: those of order k end at ends[k]. Above order 0, shorter[g] is the place of gram g
 * without its farthest symbol, and contexts[g] that of g without its last. */
#pragma once
#include "ppm.h"

/* What a static code without exclusion gives each gram's symbol, starting from the gram's order.
 * The model must use every order below `orders`, or the status is STATUS_CORRUPT.
 * `seen` gets whether it has counted each gram. */
Status suffixes_score(const Ppm *ppm, const uint64_t *grams, const int64_t *shorter,
                      const int64_t *contexts, const int64_t *ends, uint32_t orders, uint8_t *seen,
                      float *probabilities);
