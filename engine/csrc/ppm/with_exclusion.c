/* Eq. 3.10 with exclusion. An adaptive code goes context by context, since it needs the text's own
 * count of every excluded symbol. */
#include "ppm/coder.h"

#include "ppm/lookup.h"

#define INLINE static inline __attribute__((always_inline))

/* What the text itself has shown so far in one context: the places `start` to `end` of `sorted`. */
typedef struct {
    History context;
    uint32_t start, end;
    uint8_t *novel; /* those of its symbols that the model has not seen there */
    uint32_t novel_count;
    uint32_t counts[256];
} Own;

/* Brings `own` up to just before `place`. */
INLINE void catch_up(Own *own, const Coder *coder, const uint32_t *sorted, uint32_t place,
                     History mask) {
    History context = coder->histories[sorted[place]] & mask;
    if (context != own->context) {
        for (uint32_t j = own->start; j < own->end; j++) own->counts[coder->text[sorted[j]]] = 0;
        own->context = context;
        own->novel += own->novel_count;
        own->novel_count = 0;
        own->start = own->end = place;
        while (own->start && (coder->histories[sorted[own->start - 1]] & mask) == context)
            own->counts[coder->text[sorted[--own->start]]]++;
    }
    while (own->end < place) own->counts[coder->text[sorted[own->end++]]]++;
}

INLINE int64_t total_of(const uint8_t *symbols, uint32_t count, const PpmCounts *seen,
                        const Own *own) {
    int64_t total = 0;
    for (uint32_t i = 0; i < count; i++)
        total += (int64_t)ppm_count(seen, symbols[i]) + (own ? own->counts[symbols[i]] : 0);
    return total;
}

/* Codes position i in one context. `own` is NULL for a static code. */
INLINE void visit(Coder *coder, const PpmSettings *settings, uint32_t i, const Lookup *found,
                  Own *own) {
    const PpmCounts seen = found->seen;
    uint8_t symbol = found->symbol;
    int64_t count = found->count, total = seen.total, distinct = seen.distinct;
    if (own) {
        count += own->counts[symbol];
        total += own->end - own->start;
        distinct += own->novel_count;
    }
    Excluded *excluded = &coder->excluded[i];
    total -= total_of(excluded->known, excluded->known_count, &seen, own);
    if (own) total -= total_of(excluded->novel, excluded->novel_count, &seen, own);
    distinct -= excluded->known_count + excluded->novel_count;
    *excluded = (Excluded){seen.symbols, own ? own->novel : NULL, seen.distinct,
                           own ? own->novel_count : 0};
    coder->probabilities[i] *= ppm_estimate(settings, count, total, distinct);
    coder->pending[i] = !count;
    if (own) { /* a symbol new to a context has escaped from all longer ones, so none is missed */
        own->novel[own->novel_count] = symbol;
        own->novel_count += !count;
    }
}

INLINE void code_order(Coder *coder, const Ppm *ppm, uint32_t order, Own *own) {
    const uint32_t *sorted = own ? coder->sorted[order] : coder->sorted[0] + order;
    const PpmSettings settings = ppm->settings;
    uint32_t *visits = coder->visits, count = 0;
    for (uint32_t place = 0, places = coder->length - order; place < places; place++) {
        visits[count] = place;
        count += coder->pending[sorted[place]];
    }
    for (uint32_t first = 0; first < count; first += LOOKUP_BLOCK) {
        Lookup lookups[LOOKUP_BLOCK];
        uint32_t size = count - first < LOOKUP_BLOCK ? count - first : LOOKUP_BLOCK;
        for (uint32_t v = 0; v < size; v++) {
            uint32_t i = sorted[visits[first + v]];
            lookups[v].context = coder->histories[i] & context_mask(order);
            lookups[v].symbol = coder->text[i];
        }
        ppm_look_up(ppm, order, lookups, size);
        for (uint32_t v = 0; v < size; v++) {
            uint32_t place = visits[first + v];
            if (own) catch_up(own, coder, sorted, place, context_mask(order));
            visit(coder, &settings, sorted[place], &lookups[v], own);
        }
    }
}

void code_with_exclusion(Coder *coder, const Ppm *ppm) {
    memset(coder->pending, 1, coder->length);
    memset(coder->excluded, 0, coder->length * sizeof *coder->excluded);
    for (uint32_t i = 0; i < coder->length; i++) coder->probabilities[i] = 1;
    for (uint32_t order = PPM_MAX_ORDER + 1, turn = 0; order--;) {
        if (!ppm_uses(ppm, order) || order >= coder->length) continue;
        /* Constant arguments give each kind of code a loop of its own. */
        if (coder->adaptive) {
            Own own = {.novel = coder->novel[turn ^= 1]};
            own.context = coder->histories[coder->sorted[order][0]] & context_mask(order);
            code_order(coder, ppm, order, &own);
        } else code_order(coder, ppm, order, NULL);
    }
    for (uint32_t i = 0; i < coder->length; i++) {
        if (!coder->pending[i]) continue;
        const Excluded *excluded = &coder->excluded[i];
        coder->probabilities[i] *=
            ppm_uniform(&ppm->settings, excluded->known_count + excluded->novel_count);
    }
}
