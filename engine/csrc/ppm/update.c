/* Adding to the counts. */
#include "ppm/counts.h"
#include "stop.h"

#define AHEAD 24 /* positions between asking for a slot and using it */

static inline Status increase(Ppm *ppm, PpmTable *table, History context, uint8_t symbol,
                              uint32_t count) {
    PpmSlot *slot = ppm_probe(table, context);
    if (!slot) return STATUS_CORRUPT;
    if (!slot->total) {
        *slot = (PpmSlot){context, PPM_SINGLE | symbol, count};
        return ppm_reserve(table, ++table->used);
    }
    if (slot->total > UINT32_MAX - count) return STATUS_TOO_LARGE;
    if (slot->link != (PPM_SINGLE | symbol)) {
        PpmCounts seen = ppm_slot_counts(ppm, slot);
        uint32_t place = ppm_place(&seen, symbol);
        if (place >= seen.distinct) return ppm_append(ppm, slot, seen.distinct, symbol, count);
        ((uint32_t *)seen.counts)[place] += count;
    }
    slot->total += count;
    return STATUS_OK;
}

Status ppm_increase(Ppm *ppm, uint32_t order, History context, uint8_t symbol, uint32_t count) {
    return count ? increase(ppm, &ppm->tables[order], context, symbol, count) : STATUS_OK;
}

/* One order at a time, so that slots and then their lists can be fetched well ahead of use. */
static Status learn_order(Ppm *ppm, uint32_t order, const uint8_t *text, size_t length,
                          const uint8_t *counted) {
    PpmTable *table = &ppm->tables[order];
    History mask = context_mask(order), now = 0, near = 0, far = 0;
    for (size_t lead = 0; lead < length + AHEAD; lead++) {
        size_t middle = lead - AHEAD / 2, i = lead - AHEAD; /* huge until they reach the text */
        if (order > 1 && lead < length) {
            __builtin_prefetch(&table->slots[ppm_home(table, far & mask)]);
            far = history_after(far, text[lead]);
        }
        if (order > 1 && middle < length) {
            ppm_prefetch_list(ppm, &table->slots[ppm_home(table, near & mask)]);
            near = history_after(near, text[middle]);
        }
        if (i >= length) continue;
        if (i >= order && (!counted || counted[i])) {
            Status status = increase(ppm, table, now & mask, text[i], 1);
            if (status) return status;
        }
        now = history_after(now, text[i]);
    }
    return STATUS_OK;
}

/* Order 0 has one context, so a tally of all the texts changes it once for each symbol. */
static Status learn_tally(Ppm *ppm, const uint8_t *texts, size_t length, const uint8_t *counted) {
    uint64_t tally[256] = {0};
    uint8_t met[256]; /* in order of first appearance */
    uint32_t distinct = 0;
    for (size_t i = 0; i < length; i++)
        if ((!counted || counted[i]) && !tally[texts[i]]++) met[distinct++] = texts[i];
    Status status = STATUS_OK;
    for (uint32_t i = 0; i < distinct && !status; i++) {
        if (tally[met[i]] > UINT32_MAX) return STATUS_TOO_LARGE;
        status = ppm_increase(ppm, 0, 0, met[i], (uint32_t)tally[met[i]]);
    }
    return status;
}

Status ppm_learn(Ppm *ppm, const uint8_t *texts, const uint64_t *ends, size_t count,
                 const uint8_t *counted, const StopFlag *stop) {
    Status status = ppm_own(ppm);
    if (stop_requested(stop)) return STATUS_CANCELLED;
    if (!status && count) status = learn_tally(ppm, texts, ends[count - 1], counted);
    for (uint32_t order = 1; order <= PPM_MAX_ORDER; order++) {
        if (!ppm_uses(ppm, order)) continue;
        for (size_t t = 0, start = 0; t < count && !status; start = ends[t++]) {
            if (stop_requested(stop)) return STATUS_CANCELLED;
            status = learn_order(ppm, order, texts + start, ends[t] - start,
                                 counted ? counted + start : NULL);
        }
    }
    return status;
}
