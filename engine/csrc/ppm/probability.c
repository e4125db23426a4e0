/* One symbol at a time, for searches that choose the text as they go. */
#include "ppm/counts.h"

double ppm_probability(const Ppm *ppm, History history, uint32_t length, uint8_t symbol) {
    PpmCounts excluded = {0};
    double probability = 1;
    for (uint32_t order = (length < PPM_MAX_ORDER ? length : PPM_MAX_ORDER) + 1; order--;) {
        if (!ppm_uses(ppm, order)) continue;
        PpmCounts seen = ppm_counts(ppm, order, history);
        int64_t count = ppm_count(&seen, symbol), total = seen.total;
        for (uint32_t i = 0; i < excluded.distinct; i++)
            total -= ppm_count(&seen, excluded.symbols[i]);
        probability *=
            ppm_estimate(&ppm->settings, count, total, (int64_t)seen.distinct - excluded.distinct);
        if (count) return probability;
        if (ppm->settings.exclusion) excluded = seen;
    }
    return probability * ppm_uniform(&ppm->settings, excluded.distinct);
}
