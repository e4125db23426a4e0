/* Context tree weighting over symbols of one byte (thesis section 3.4).
 *
 * Batches, threads and images are as in ppm.h, except that `ctw_open` copies its image. */
#pragma once
#include "status.h"

typedef struct Ctw Ctw;

typedef struct {
    uint32_t order, alphabet_size; /* 0 to 8, and 2 to 256 */
    double alpha;                  /* the prior probability that a tree stops at a context */
} CtwSettings;

Status ctw_create(const CtwSettings *settings, Ctw **out);
void ctw_free(Ctw *ctw);
uint32_t ctw_alphabet_size(const Ctw *ctw);

Status ctw_learn(Ctw *ctw, const uint8_t *texts, const uint64_t *ends, size_t count,
                 const StopFlag *stop);

/* If the model does not hold the text's counts, `*done` is 0 and nothing changes. */
Status ctw_forget(Ctw *ctw, const uint8_t *text, size_t length, int32_t *done);

/* Bits for each text and for each symbol; either may be NULL. */
Status ctw_score(const Ctw *ctw, const uint8_t *texts, const uint64_t *ends, size_t count,
                 int32_t adaptive, double *totals, double *bits, const StopFlag *stop);

size_t ctw_image_size(const Ctw *ctw);
void ctw_store(const Ctw *ctw, uint8_t *image);
Status ctw_open(const uint8_t *image, size_t size, Ctw **out);
