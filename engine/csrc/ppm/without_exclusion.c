/* Eq. 3.10 without exclusion. A position then needs only three numbers from the text's own counts,
 * so the text is taken in its own order and no branch depends on it. */
#include "ppm/coder.h"
#include "ppm/lookup.h"

/* Codes `count` positions in one order, and lists those that escape from `escaped` on. */
static uint32_t *code_block(Coder *coder, const Ppm *ppm, uint32_t order, const uint32_t *positions,
                            uint32_t count, uint32_t *escaped) {
    const PpmSettings settings = ppm->settings;
    const Earlier *earlier = coder->adaptive ? coder_earlier(coder, order) : NULL;
    Lookup lookups[LOOKUP_BLOCK];
    for (uint32_t v = 0; v < count; v++) {
        lookups[v].context = coder->histories[positions[v]] & context_mask(order);
        lookups[v].symbol = coder->text[positions[v]];
    }
    ppm_look_up(ppm, order, lookups, count);
    for (uint32_t v = 0; v < count; v++) {
        uint32_t i = positions[v];
        int64_t seen = lookups[v].count, total = lookups[v].seen.total;
        int64_t distinct = lookups[v].seen.distinct;
        if (earlier) { /* a symbol new to a context has escaped from all longer ones */
            uint32_t *novel = &coder->novel_counts[earlier[i].context];
            seen += earlier[i].count;
            total += earlier[i].total;
            distinct += *novel;
            *novel += !seen;
        }
        coder->probabilities[i] *= ppm_estimate(&settings, seen, total, distinct);
        *escaped = i;
        escaped += !seen;
    }
    return escaped;
}

void code_without_exclusion(Coder *coder, const Ppm *ppm) {
    uint32_t *pending = coder->visits, *end = pending + coder->length;
    for (uint32_t i = 0; i < coder->length; i++) {
        pending[i] = i;
        coder->probabilities[i] = 1;
    }
    for (uint32_t order = PPM_MAX_ORDER + 1; order--;) {
        if (!ppm_uses(ppm, order) || order >= coder->length) continue;
        memset(coder->novel_counts, 0, coder->length * sizeof *coder->novel_counts);
        uint32_t *escaped = pending + order; /* the first positions have no context this long */
        for (uint32_t *block = escaped, count; block < end; block += count) {
            count = end - block < LOOKUP_BLOCK ? (uint32_t)(end - block) : LOOKUP_BLOCK;
            escaped = code_block(coder, ppm, order, block, count, escaped);
        }
        end = escaped;
    }
    for (; pending < end; pending++)
        coder->probabilities[*pending] *= ppm_uniform(&ppm->settings, 0);
}
