#include "api/suffixes.h"

#include "ppm/lookup.h"

/* Grams that must be looked up. */
typedef struct {
    int64_t places[LOOKUP_BLOCK];
    uint32_t size;
} Block;

/* p(gram) = its estimate if the model has seen it, or else the escape times p(shorter gram) */
static void score_block(const Ppm *ppm, uint32_t order, const uint64_t *grams, const Block *block,
                        uint8_t *seen, float *probabilities) {
    Lookup lookups[LOOKUP_BLOCK];
    for (uint32_t i = 0; i < block->size; i++) {
        lookups[i].context = grams[block->places[i]] >> 8;
        lookups[i].symbol = (uint8_t)grams[block->places[i]];
    }
    ppm_look_up(ppm, order, lookups, block->size);
    double uniform = ppm_uniform(&ppm->settings, 0);
    for (uint32_t i = 0; i < block->size; i++) {
        const Lookup *found = lookups + i;
        int64_t g = block->places[i];
        double rest[2] = {order ? probabilities[g] : uniform, 1};
        double estimate =
            ppm_estimate(&ppm->settings, found->count, found->seen.total, found->seen.distinct);
        seen[g] = !!found->count;
        probabilities[g] = (float)(estimate * rest[!!found->count]);
    }
}

Status suffixes_score(const Ppm *ppm, const uint64_t *grams, const int64_t *shorter,
                      const int64_t *contexts, const int64_t *ends, uint32_t orders, uint8_t *seen,
                      float *probabilities) {
    int64_t g = 0;
    for (uint32_t order = 0; order < orders; order++) {
        if (!ppm_uses(ppm, order)) return STATUS_CORRUPT;
        while (g < ends[order]) {
            Block block;
            /* In a context that the model has not seen, the shorter gram's probability stands. */
            for (block.size = 0; block.size < LOOKUP_BLOCK && g < ends[order]; g++) {
                seen[g] = false;
                if (order) probabilities[g] = probabilities[shorter[g]];
                block.places[block.size] = g;
                block.size += order ? seen[contexts[g]] : 1;
            }
            score_block(ppm, order, grams, &block, seen, probabilities);
        }
    }
    return STATUS_OK;
}
