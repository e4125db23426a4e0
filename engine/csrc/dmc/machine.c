/* A machine's life: made, grown, stored and opened. */
#include "dmc/machine.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "memory.h"

Status dmc_reserve(Dmc *dmc, size_t extra) {
    if (dmc->count + extra <= dmc->room || dmc->room == DMC_MOST_STATES) return STATUS_OK;
    size_t room = 2 * (dmc->count + extra);
    if (room > DMC_MOST_STATES) room = DMC_MOST_STATES;
    DmcState *states = large_alloc(room, sizeof *states);
    if (!states) return STATUS_NO_MEMORY;
    if (dmc->count) memcpy(states, dmc->states, dmc->count * sizeof *states);
    large_free(dmc->states);
    dmc->states = states;
    dmc->room = room;
    return STATUS_OK;
}

void dmc_free(Dmc *dmc) {
    if (dmc) large_free(dmc->states);
    free(dmc);
}

static Status create(DmcSettings settings, const void *states, size_t count, Dmc **out) {
    if (!(settings.clone_visits > 0 && settings.other_visits > 0)) return STATUS_CORRUPT;
    Dmc *dmc = calloc(1, sizeof *dmc);
    if (!dmc || dmc_reserve(dmc, count)) return dmc_free(dmc), STATUS_NO_MEMORY;
    dmc->settings = settings;
    dmc->count = count;
    memcpy(dmc->states, states, count * sizeof(DmcState));
    bool sound = true;
    for (const DmcState *state = dmc->states; state != dmc->states + count; state++)
        for (int bit = 0; bit < 2; bit++)
            sound &= state->next[bit] < count && state->counts[bit] >= 0 &&
                     state->counts[bit] < 1e30;
    if (!sound) return dmc_free(dmc), STATUS_CORRUPT;
    *out = dmc;
    return STATUS_OK;
}

/* The first machine is a tree over the bits of one byte, with every transition primed with 1. */
Status dmc_create(const DmcSettings *settings, Dmc **out) {
    DmcState tree[255];
    for (uint32_t at = 0; at < 255; at++)
        tree[at] = (DmcState){{at < 127 ? 2 * at + 1 : 0, at < 127 ? 2 * at + 2 : 0}, {1, 1}};
    return create(*settings, tree, 255, out);
}

size_t dmc_image_size(const Dmc *dmc) {
    return sizeof dmc->settings + dmc->count * sizeof(DmcState);
}

void dmc_store(const Dmc *dmc, uint8_t *image) {
    memcpy(image, &dmc->settings, sizeof dmc->settings);
    memcpy(image + sizeof dmc->settings, dmc->states, dmc->count * sizeof(DmcState));
}

Status dmc_open(const uint8_t *image, size_t size, Dmc **out) {
    DmcSettings settings;
    size_t count = size / sizeof(DmcState);
    if (size % sizeof(DmcState) != sizeof settings || !count || count > DMC_MOST_STATES)
        return STATUS_CORRUPT;
    memcpy(&settings, image, sizeof settings);
    return create(settings, image + sizeof settings, count, out);
}
