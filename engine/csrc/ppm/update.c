/* Changing counts. Whatever is moved or removed is wiped, so a stored model keeps no trace of a
 * text that it has forgotten. */
#include "memory.h"
#include "ppm/counts.h"
#include "stop.h"

#define AHEAD 24 /* positions between asking for a slot and using it */

static Status reserve_list(Ppm *ppm, uint32_t words) {
    uint64_t needed = (uint64_t)ppm->list_words + words;
    if (needed <= ppm->list_room) return STATUS_OK;
    if (2 * needed >= PPM_SINGLE) return STATUS_TOO_LARGE;
    uint32_t *lists = large_alloc(2 * needed, sizeof *lists);
    if (!lists) return STATUS_NO_MEMORY;
    if (ppm->list_words) memcpy(lists, ppm->lists, ppm->list_words * sizeof *lists);
    large_free(ppm->lists);
    ppm->lists = lists;
    ppm->list_room = (uint32_t)(2 * needed);
    return STATUS_OK;
}

static void put(const PpmCounts *list, uint32_t place, uint8_t symbol, uint32_t count) {
    ((uint8_t *)list->symbols)[place] = symbol;
    ((uint32_t *)list->counts)[place] = count;
    if (list->places && count) ((uint8_t *)list->places)[symbol] = (uint8_t)place;
}

/* Moves a slot's symbols to a new list with twice the room that they need. */
static Status widen(Ppm *ppm, PpmSlot *slot, uint32_t distinct) {
    uint32_t room = distinct < 128 ? 2 * distinct : 256;
    Status status = reserve_list(ppm, ppm_list_words(room));
    if (status) return status;
    const PpmSlot before = *slot;
    PpmCounts old = ppm_slot_counts(ppm, &before);
    slot->link = ppm->list_words;
    ppm->lists[slot->link] = distinct | room << 16;
    ppm->list_words += ppm_list_words(room);
    PpmCounts wider = ppm_slot_counts(ppm, slot);
    for (uint32_t i = 0; i < distinct; i++) put(&wider, i, old.symbols[i], old.counts[i]);
    if (!(before.link & PPM_SINGLE))
        memset(ppm->lists + before.link, 0, ppm_list_words(distinct) * sizeof *ppm->lists);
    return STATUS_OK;
}

static Status append(Ppm *ppm, PpmSlot *slot, uint32_t distinct, uint8_t symbol, uint32_t count) {
    if (!distinct || distinct == 256) return STATUS_CORRUPT;
    if (slot->link & PPM_SINGLE || distinct == ppm->lists[slot->link] >> 16) {
        Status status = widen(ppm, slot, distinct);
        if (status) return status;
    }
    PpmCounts list = ppm_slot_counts(ppm, slot);
    put(&list, distinct, symbol, count);
    ppm->lists[slot->link]++;
    slot->total += count;
    return STATUS_OK;
}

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
        if (place >= seen.distinct) return append(ppm, slot, seen.distinct, symbol, count);
        ((uint32_t *)seen.counts)[place] += count;
    }
    slot->total += count;
    return STATUS_OK;
}

Status ppm_increase(Ppm *ppm, uint32_t order, History context, uint8_t symbol, uint32_t count) {
    return count ? increase(ppm, &ppm->tables[order], context, symbol, count) : STATUS_OK;
}

void ppm_decrease(Ppm *ppm, uint32_t order, History context, uint8_t symbol, uint32_t count) {
    PpmSlot *slot = ppm_probe(&ppm->tables[order], context);
    PpmCounts seen = ppm_slot_counts(ppm, slot);
    uint32_t place = ppm_place(&seen, symbol), last = seen.distinct - 1;
    if (place >= seen.distinct) return;
    if (!(slot->link & PPM_SINGLE) && !(((uint32_t *)seen.counts)[place] -= count)) {
        put(&seen, place, seen.symbols[last], seen.counts[last]);
        put(&seen, last, 0, 0);
        if (seen.places) ((uint8_t *)seen.places)[symbol] = 0;
        ppm->lists[slot->link]--;
    }
    if (!(slot->total -= count)) ppm_vacate(&ppm->tables[order], slot);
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
