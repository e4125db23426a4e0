/* Eq. 3.15 one symbol at a time: each context on the path mixes its own estimate with the
 * prediction from below, by how well each has done so far. */
#include "ctw/tree.h"
#include "mixture.h"
#include "stop.h"

enum { PRESENT = 1 << 15, START = 1 << 14, COUNT = 1 << 13, DEPTH_SHIFT = 8 };

/* Reads `model`. Changes go to `changed`, which is the model itself, a scratch tree that takes
 * copies of its nodes, or NULL. `step` is 1 to learn and -1 to unlearn. */
typedef struct {
    const Ctw *model;
    Ctw *changed;
    int step;
    Mixture mixture;
} Pass;

static Pass pass_over(const Ctw *model, Ctw *changed, int step) {
    Pass pass = {.model = model, .changed = changed, .step = step};
    mixture_init(&pass.mixture, model->settings.alpha);
    return pass;
}

static CtwNode *fetch(const Pass *pass, History context, uint16_t tag) {
    if (!pass->changed) return ctw_probe(pass->model, context, tag);
    CtwNode *node = ctw_probe(pass->changed, context, tag);
    if (node->tag) return node;
    *node = *ctw_probe(pass->model, context, tag);
    node->context = context;
    node->tag = tag;
    pass->changed->used++;
    return node;
}

/* What a context predicts, given what is predicted `below` it; that is 0 at a leaf. */
static double mix(const Pass *pass, History context, uint16_t tag, uint8_t symbol, double below) {
    CtwNode *node = fetch(pass, context, tag), *seen = fetch(pass, context, tag | COUNT | symbol);
    if (pass->step < 0) node->total--, node->distinct -= !--seen->total;
    double own = escape_d(seen->total, node->total, node->distinct,
                          pass->model->settings.alphabet_size);
    bool inner = below > 0 && node->total; /* in an empty subtree all predictions are equal */
    double lead = inner && pass->step ? log2(own / below) : 0;
    if (pass->step < 0) node->balance = inner ? node->balance - lead : 0;
    double share = inner ? mixture_share(&pass->mixture, node->balance, 0) : 1;
    if (pass->step > 0) node->balance += lead, node->total++, node->distinct += !seen->total++;
    return share * own + (1 - share) * below;
}

static Status code(const Pass *pass, const uint8_t *text, size_t length, double *total,
                   double *bits) {
    uint32_t order = pass->model->settings.order;
    History history = 0;
    double sum = 0;
    for (size_t i = 0; i < length; history = history_after(history, text[i++])) {
        Status status = pass->changed ? ctw_reserve(pass->changed, 2 * order + 2) : STATUS_OK;
        if (status) return status;
        uint32_t top = i < order ? (uint32_t)i : order;
        uint16_t tags[PPM_MAX_ORDER + 1];
        for (uint32_t depth = 0; depth <= top; depth++) {
            const Ctw *model = pass->model;
            History context = history & context_mask(depth);
            tags[depth] = (uint16_t)(PRESENT | depth << DEPTH_SHIFT);
            __builtin_prefetch(&model->nodes[ctw_home(model, context, tags[depth])]);
            uint16_t counted = tags[depth] | COUNT | text[i];
            __builtin_prefetch(&model->nodes[ctw_home(model, context, counted)]);
        }
        double probability = i < order ? mix(pass, history, tags[top] | START, text[i], 0) : 0;
        for (uint32_t depth = top + 1; depth--;)
            probability =
                mix(pass, history & context_mask(depth), tags[depth], text[i], probability);
        double cost = -log2(probability);
        sum += cost;
        if (bits) bits[i] = cost;
    }
    if (total) *total = sum;
    return isfinite(sum) ? STATUS_OK : STATUS_CORRUPT;
}

Status ctw_learn(Ctw *ctw, const uint8_t *texts, const uint64_t *ends, size_t count,
                 const StopFlag *stop) {
    Pass pass = pass_over(ctw, ctw, 1);
    Status status = STATUS_OK;
    for (size_t t = 0, start = 0; t < count && !status; start = ends[t++])
        status = stop_requested(stop) ? STATUS_CANCELLED
                                      : code(&pass, texts + start, ends[t] - start, NULL, NULL);
    return status;
}

Status ctw_forget(Ctw *ctw, const uint8_t *text, size_t length, int32_t *done) {
    Ctw *alone;
    Status status = ctw_create(&ctw->settings, &alone);
    if (status) return status;
    Pass learning = pass_over(alone, alone, 1), unlearning = pass_over(ctw, ctw, -1);
    status = code(&learning, text, length, NULL, NULL);
    *done = !status;
    for (const CtwNode *node = alone->nodes; node != alone->nodes + alone->capacity; node++)
        if (node->tag && ctw_probe(ctw, node->context, node->tag)->total < node->total) *done = 0;
    ctw_free(alone);
    return *done ? code(&unlearning, text, length, NULL, NULL) : status;
}

Status ctw_score(const Ctw *ctw, const uint8_t *texts, const uint64_t *ends, size_t count,
                 int32_t adaptive, double *totals, double *bits, const StopFlag *stop) {
    Pass pass = pass_over(ctw, NULL, !!adaptive);
    Status status = STATUS_OK;
    for (size_t t = 0, start = 0; t < count && !status; start = ends[t++]) {
        if (stop_requested(stop)) return STATUS_CANCELLED;
        Ctw *scratch = NULL;
        if (adaptive && (status = ctw_create(&ctw->settings, &scratch))) return status;
        pass.changed = scratch;
        if (scratch) status = ctw_reserve(scratch, (ends[t] - start) * (ctw->settings.order / 2));
        if (!status)
            status = code(&pass, texts + start, ends[t] - start, totals ? totals + t : NULL,
                          bits ? bits + start : NULL);
        ctw_free(scratch);
    }
    return status;
}
