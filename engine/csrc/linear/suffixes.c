#include "api/suffixes.h"

#include "ppm/lookup.h"

/* p(gram) = its estimate if the model has seen it, or else the escape times p(shorter gram) */
static void score_block(const Ppm *ppm, uint32_t order, const uint64_t *grams,
                        const int64_t *shorter, int64_t first, uint32_t size,
                        float *probabilities) {
    Lookup lookups[LOOKUP_BLOCK];
    for (uint32_t i = 0; i < size; i++) {
        lookups[i].context = grams[first + i] >> 8;
        lookups[i].symbol = (uint8_t)grams[first + i];
    }
    ppm_look_up(ppm, order, lookups, size);
    double uniform = ppm_uniform(&ppm->settings, 0);
    for (uint32_t i = 0; i < size; i++) {
        const Lookup *found = lookups + i;
        double rest[2] = {order ? probabilities[shorter[first + i]] : uniform, 1};
        double estimate =
            ppm_estimate(&ppm->settings, found->count, found->seen.total, found->seen.distinct);
        probabilities[first + i] = (float)(estimate * rest[!!found->count]);
    }
}

Status suffixes_score(const Ppm *ppm, const uint64_t *grams, const int64_t *shorter,
                      const int64_t *ends, uint32_t orders, float *probabilities) {
    int64_t first = 0;
    for (uint32_t order = 0; order < orders; order++) {
        if (!ppm_uses(ppm, order)) return STATUS_CORRUPT;
        while (first < ends[order]) {
            int64_t size = ends[order] - first < LOOKUP_BLOCK ? ends[order] - first : LOOKUP_BLOCK;
            score_block(ppm, order, grams, shorter, first, (uint32_t)size, probabilities);
            first += size;
        }
    }
    return STATUS_OK;
}
