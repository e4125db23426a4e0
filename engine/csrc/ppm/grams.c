/* A model's counts taken as a whole: listed, added and subtracted. */
#include "ppm/counts.h"

typedef struct {
    const Ppm *ppm;
    uint32_t order, slot, place; /* `slot` is the next one to open */
    PpmCounts seen;
    History context;
    uint8_t symbol;
    uint32_t count;
} Gram;

/* Steps a Gram, which starts with only its model and order set, through that order's counts. */
static bool next_gram(Gram *gram) {
    const PpmTable *table = &gram->ppm->tables[gram->order];
    while (gram->place == gram->seen.distinct) {
        if (gram->slot == table->capacity) return false;
        gram->context = table->slots[gram->slot].context;
        gram->seen = ppm_slot_counts(gram->ppm, &table->slots[gram->slot++]);
        gram->place = 0;
    }
    gram->symbol = gram->seen.symbols[gram->place];
    gram->count = gram->seen.counts[gram->place++];
    return true;
}

size_t ppm_gram_count(const Ppm *ppm, uint32_t order) {
    size_t rows = 0;
    for (Gram gram = {.ppm = ppm, .order = order}; ppm_uses(ppm, order) && next_gram(&gram);)
        rows++;
    return rows;
}

void ppm_grams(const Ppm *ppm, uint32_t order, uint64_t *contexts, uint8_t *symbols,
               uint32_t *counts) {
    for (Gram gram = {.ppm = ppm, .order = order}; ppm_uses(ppm, order) && next_gram(&gram);) {
        *contexts++ = gram.context;
        *symbols++ = gram.symbol;
        *counts++ = gram.count;
    }
}

/* Rows often come in the order of another table's slots. They would pile up at one end of a table
 * that grew as they came, so room for all of them is made first. */
static Status make_room(Ppm *ppm, uint32_t order, uint64_t contexts) {
    Status status = ppm_own(ppm);
    return status ? status : ppm_reserve(&ppm->tables[order], ppm->tables[order].used + contexts);
}

Status ppm_add_grams(Ppm *ppm, uint32_t order, const uint64_t *contexts, const uint8_t *symbols,
                     const uint32_t *counts, size_t rows) {
    if (!ppm_uses(ppm, order)) return STATUS_CORRUPT;
    size_t runs = 0;
    for (size_t i = 0; i < rows; i++) runs += !i || contexts[i] != contexts[i - 1];
    Status status = make_room(ppm, order, runs);
    for (size_t i = 0; i < rows && !status; i++) {
        if (symbols[i] >= ppm->settings.alphabet_size) return STATUS_CORRUPT;
        status = ppm_increase(ppm, order, contexts[i] & context_mask(order), symbols[i], counts[i]);
    }
    return status;
}

static uint64_t new_contexts(const Ppm *ppm, const Ppm *other, uint32_t order) {
    const PpmTable *table = &other->tables[order];
    uint64_t count = 0;
    for (uint32_t at = 0; at < table->capacity; at++)
        count += table->slots[at].total && !ppm_counts(ppm, order, table->slots[at].context).total;
    return count;
}

Status ppm_add(Ppm *ppm, const Ppm *other) {
    if (ppm == other || ppm->settings.orders != other->settings.orders) return STATUS_CORRUPT;
    Status status = STATUS_OK;
    for (uint32_t order = 0; order <= PPM_MAX_ORDER && !status; order++) {
        status = make_room(ppm, order, new_contexts(ppm, other, order));
        for (Gram gram = {.ppm = other, .order = order}; !status && next_gram(&gram);)
            status = ppm_increase(ppm, order, gram.context, gram.symbol, gram.count);
    }
    return status;
}

static bool contains(const Ppm *ppm, const Ppm *other) {
    for (uint32_t order = 0; order <= PPM_MAX_ORDER; order++)
        for (Gram gram = {.ppm = other, .order = order}; next_gram(&gram);) {
            PpmCounts seen = ppm_counts(ppm, order, gram.context);
            if (ppm_count(&seen, gram.symbol) < gram.count) return false;
        }
    return true;
}

Status ppm_subtract(Ppm *ppm, const Ppm *other, int32_t *done) {
    if (ppm == other || ppm->settings.orders != other->settings.orders) return STATUS_CORRUPT;
    if (!(*done = contains(ppm, other))) return STATUS_OK;
    Status status = ppm_own(ppm);
    for (uint32_t order = 0; order <= PPM_MAX_ORDER && !status; order++)
        for (Gram gram = {.ppm = other, .order = order}; next_gram(&gram);)
            ppm_decrease(ppm, order, gram.context, gram.symbol, gram.count);
    return status;
}
