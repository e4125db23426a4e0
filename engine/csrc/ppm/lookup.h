/* Looking up many symbols at once, which is several times faster than one after another. */
#pragma once
#include "ppm/counts.h"

#define LOOKUP_BLOCK 256

typedef struct {
    History context; /* given */
    uint8_t symbol;  /* given */
    uint32_t count;
    PpmCounts seen;
} Lookup;

/* Fills in up to LOOKUP_BLOCK lookups of one order. */
void ppm_look_up(const Ppm *ppm, uint32_t order, Lookup *lookups, uint32_t size);
