/* Dual coordinate descent for the squared hinge (Hsieh et al. 2008). */
#include <stdlib.h>

#include "linear/rows.h"
#include "memory.h"
#include "stop.h"

static const float RIDGE = 0.5f;        /* 1 / 2C */
static const float BIAS_SQUARED = 0.1f; /* of the constant feature */
static const float TOLERANCE = 0.01f;   /* of the largest projected gradient */

/* Accuracy settles within a few epochs, so only small problems are run to the tolerance. */
enum { FEWEST_EPOCHS = 4, MOST_EPOCHS = 40, VALUES_TO_VISIT = 10000000 };

typedef struct {
    float alpha[SVM_LANES];
    size_t row;
} Example;

typedef struct {
    Cell *cells;
    float *bias;
    uint32_t lanes;
} Model;

void svm_rows(SparseRows *rows, const int64_t *starts, const int32_t *columns, const float *values,
              const int64_t *chosen) {
    *rows = (SparseRows){starts, chosen, columns, values, rows->count, rows->width};
}

static void shuffle(Example *examples, size_t count, uint64_t *state) {
    for (size_t i = count; i > 1; i--) {
        *state = *state * 6364136223846793005u + 1442695040888963407u;
        Example *other = examples + (*state >> 32) % i, last = examples[i - 1];
        examples[i - 1] = *other;
        *other = last;
    }
}

/* One exact step in each lane's alpha. Returns the largest projected gradient. */
static float descend(Model *model, Row row, uint8_t target, float *alpha) {
    Lanes inverse_length, step = {0}, score = row_score(row, model->cells, &inverse_length);
    float worst = 0;
    for (uint32_t c = 0; c < model->lanes; c++) {
        float sign = target >> c & 1 ? 1 : -1, old = alpha[c];
        float gradient = sign * (score.lane[c] + model->bias[c]) - 1 + RIDGE * old;
        worst = fmaxf(worst, old > 0 ? fabsf(gradient) : -gradient);
        alpha[c] = fmaxf(0, old - gradient / (1 + BIAS_SQUARED + RIDGE));
        model->bias[c] += BIAS_SQUARED * sign * (alpha[c] - old);
        step.lane[c] = sign * (alpha[c] - old) * inverse_length.lane[c];
    }
    if (worst > 0) row_add(row, model->cells, step);
    return worst;
}

static void solve(Model *model, const SparseRows *rows, const uint8_t *targets, Example *examples,
                  uint64_t seed, const StopFlag *stop) {
    size_t visited = 0;
    for (size_t i = 0; i < rows->count; i++) examples[i].row = i;
    for (int epoch = 1; epoch <= MOST_EPOCHS; epoch++) {
        float worst = 0;
        shuffle(examples, rows->count, &seed);
        for (Example *e = examples; e < examples + rows->count && !stop_requested(stop); e++) {
            Row row = row_at(rows, e->row);
            worst = fmaxf(worst, descend(model, row, targets[e->row], e->alpha));
            visited += row.size;
        }
        if (worst < TOLERANCE || (epoch >= FEWEST_EPOCHS && visited > VALUES_TO_VISIT)) return;
    }
}

Status svm_fit(const SparseRows *rows, const uint8_t *targets, uint32_t first, uint32_t categories,
               uint32_t seed, const StopFlag *stop, int8_t *codes, float *scale, float *bias) {
    float own_bias[SVM_LANES] = {0};
    uint32_t lanes = categories - first < SVM_LANES ? categories - first : SVM_LANES;
    Model model = {large_alloc(rows->width, sizeof(Cell)), own_bias, lanes};
    Example *examples = calloc(rows->count + 1, sizeof *examples);
    Status status = STATUS_NO_MEMORY;
    if (model.cells && examples) {
        cells_weigh_evidence(rows, targets, model.cells);
        solve(&model, rows, targets, examples, seed, stop);
        cells_encode(model.cells, rows->width, lanes, categories, codes + first, scale + first);
        for (uint32_t c = 0; c < lanes; c++) bias[first + c] = own_bias[c];
        status = stop_requested(stop) ? STATUS_CANCELLED : STATUS_OK;
    }
    large_free(model.cells);
    free(examples);
    return status;
}
