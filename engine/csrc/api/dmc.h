/* Dynamic Markov compression of bytes, highest bit first (thesis section 3.5).
 *
 * Batches, threads and images are as in ppm.h, except that `dmc_open` copies its image. A machine
 * stops cloning at 2^26 states. */
#pragma once
#include "status.h"

typedef struct Dmc Dmc;

/* A state is cloned when the clone's visits, and those left to the original, exceed these. */
typedef struct {
    float clone_visits, other_visits;
} DmcSettings;

Status dmc_create(const DmcSettings *settings, Dmc **out);
void dmc_free(Dmc *dmc);

Status dmc_learn(Dmc *dmc, const uint8_t *texts, const uint64_t *ends, size_t count,
                 const StopFlag *stop);

/* Bits for each text and for each byte; either may be NULL. */
Status dmc_score(const Dmc *dmc, const uint8_t *texts, const uint64_t *ends, size_t count,
                 int32_t adaptive, double *totals, double *bits, const StopFlag *stop);

/* An image is the settings, then for each state two uint32 successors and two float counts. */
size_t dmc_image_size(const Dmc *dmc);
void dmc_store(const Dmc *dmc, uint8_t *image);
Status dmc_open(const uint8_t *image, size_t size, Dmc **out);
