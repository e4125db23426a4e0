/* Running a machine over a text, cloning states as in Figure 3.7. */
#include <math.h>
#include <stdbool.h>

#include "dmc/machine.h"
#include "memory.h"
#include "stop.h"

/* Repeated cloning can divide a count down to nothing, which would make a code endless. */
#define LEAST_PROBABILITY 0x1p-24

typedef struct {
    uint32_t id_after; /* the state's id plus one; 0 if free */
    DmcState state;
} Copy;

/* An adaptive code changes copies of the states that it meets, kept in a hash table. */
typedef struct {
    const Dmc *dmc;
    Copy *copies; /* NULL to use the machine's own states */
    size_t capacity, count;
    bool learning;
} Run;

static inline DmcState *state_of(Run *run, uint32_t id) {
    if (!run->copies) return &run->dmc->states[id];
    size_t at = (size_t)((uint64_t)(id * 0x9E3779B1u) * run->capacity >> 32);
    while (run->copies[at].id_after && run->copies[at].id_after != id + 1)
        at = at + 1 < run->capacity ? at + 1 : 0;
    Copy *copy = &run->copies[at];
    if (!copy->id_after && id < run->dmc->count) copy->state = run->dmc->states[id];
    copy->id_after = id + 1;
    return &copy->state;
}

/* Counts a transition and returns its target, which is first cloned if it is busy enough. */
static inline DmcState *take(Run *run, DmcState *from, int bit) {
    DmcState *target = state_of(run, from->next[bit]);
    float taken = from->counts[bit], visits = target->counts[0] + target->counts[1];
    if (taken > run->dmc->settings.clone_visits &&
        visits - taken > run->dmc->settings.other_visits && run->count < DMC_MOST_STATES) {
        DmcState *clone = state_of(run, (uint32_t)run->count);
        from->next[bit] = (uint32_t)run->count++;
        for (int out = 0; out < 2; out++) {
            clone->next[out] = target->next[out];
            clone->counts[out] = target->counts[out] * (taken / visits);
            target->counts[out] -= clone->counts[out];
        }
        target = clone;
    }
    from->counts[bit]++;
    return target;
}

static double code(Run *run, const uint8_t *text, size_t length, double *bits) {
    DmcState *state = state_of(run, 0);
    double total = 0;
    for (size_t i = 0; i < length; i++) {
        double probability = 1;
        for (int shift = 7; shift >= 0; shift--) {
            int bit = text[i] >> shift & 1;
            double share = state->counts[bit] / ((double)state->counts[0] + state->counts[1]);
            probability *= share > LEAST_PROBABILITY ? share : LEAST_PROBABILITY;
            state = run->learning ? take(run, state, bit) : state_of(run, state->next[bit]);
        }
        double cost = 0 - log2(probability);
        total += cost;
        if (bits) bits[i] = cost;
    }
    return total;
}

Status dmc_learn(Dmc *dmc, const uint8_t *texts, const uint64_t *ends, size_t count,
                 const StopFlag *stop) {
    for (size_t t = 0, start = 0; t < count; start = ends[t++]) {
        if (stop_requested(stop)) return STATUS_CANCELLED;
        if (dmc_reserve(dmc, 8 * (ends[t] - start))) return STATUS_NO_MEMORY;
        Run run = {.dmc = dmc, .count = dmc->count, .learning = true};
        code(&run, texts + start, ends[t] - start, NULL);
        dmc->count = run.count;
    }
    return STATUS_OK;
}

Status dmc_score(const Dmc *dmc, const uint8_t *texts, const uint64_t *ends, size_t count,
                 int32_t adaptive, double *totals, double *bits, const StopFlag *stop) {
    for (size_t t = 0, start = 0; t < count; start = ends[t++]) {
        if (stop_requested(stop)) return STATUS_CANCELLED;
        /* Each bit meets at most two states: its target and a clone. */
        Run run = {dmc, NULL, 18 * (ends[t] - start) + 2, dmc->count, adaptive};
        if (adaptive && run.capacity > UINT32_MAX) return STATUS_TOO_LARGE;
        if (adaptive && !(run.copies = large_alloc(run.capacity, sizeof(Copy))))
            return STATUS_NO_MEMORY;
        double total = code(&run, texts + start, ends[t] - start, bits ? bits + start : NULL);
        if (totals) totals[t] = total;
        large_free(run.copies);
    }
    return STATUS_OK;
}
