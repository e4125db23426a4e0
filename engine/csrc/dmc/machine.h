/* A DMC state machine. Every text starts in state 0. */
#pragma once
#include "api/dmc.h"

#define DMC_MOST_STATES (1u << 26)

typedef struct {
    uint32_t next[2];
    float counts[2];
} DmcState;

struct Dmc {
    DmcSettings settings;
    DmcState *states;
    size_t count, room;
};

/* Makes room for `extra` more states, or for as many as are allowed. */
Status dmc_reserve(Dmc *dmc, size_t extra);
