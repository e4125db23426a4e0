/* The naive Bayes log-ratios that scale each category's features (Wang and Manning 2012). */
#include "linear/rows.h"

static const float SMOOTHING = 0.01f;
static const float LEAST_EVIDENCE = 0.1f;

/* Sums each feature inside each category into `weight`, and outside it into `evidence`. */
static void sum_features(const SparseRows *rows, const uint8_t *targets, Cell *cells) {
    for (size_t i = 0; i < rows->count; i++) {
        Row row = row_at(rows, i);
        Lanes inside;
        for (int c = 0; c < SVM_LANES; c++) inside.lane[c] = targets[i] >> c & 1;
        for (size_t j = 0; j < row.size; j++) {
            if (j + AHEAD < row.size) __builtin_prefetch(cells + row.columns[j + AHEAD]);
            Cell *cell = cells + row.columns[j];
            float value = row.values[j];
            for (int half = 0; half < 2; half++) {
                cell->weight.quad[half] += value * inside.quad[half];
                cell->evidence.quad[half] += value * (1 - inside.quad[half]);
            }
        }
    }
}

/* The sum outside is brought to the category's size before smoothing, so that a rare feature is
 * no evidence merely because the category is small:
 *     evidence = least + |ln((inside + smoothing) / (outside * share + smoothing))| */
void cells_weigh_evidence(const SparseRows *rows, const uint8_t *targets, Cell *cells) {
    sum_features(rows, targets, cells);
    double inside[SVM_LANES] = {0}, outside[SVM_LANES] = {0};
    for (size_t j = 0; j < rows->width; j++)
        for (int c = 0; c < SVM_LANES; c++) {
            inside[c] += cells[j].weight.lane[c];
            outside[c] += cells[j].evidence.lane[c];
        }
    float share[SVM_LANES];
    for (int c = 0; c < SVM_LANES; c++)
        share[c] = outside[c] > 0 ? (float)(inside[c] / outside[c]) : 0;
    for (size_t j = 0; j < rows->width; j++) {
        Cell sums = cells[j], cell = {0};
        if (sums.weight.lane[0] + sums.evidence.lane[0] == 0) continue;
        for (int c = 0; c < SVM_LANES; c++) {
            if (share[c] == 0) continue;
            float expected = sums.evidence.lane[c] * share[c];
            float ratio = (sums.weight.lane[c] + SMOOTHING) / (expected + SMOOTHING);
            cell.evidence.lane[c] = LEAST_EVIDENCE + fabsf(logf(ratio));
        }
        cells[j] = cell;
    }
}
