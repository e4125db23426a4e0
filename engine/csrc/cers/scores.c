/* Which symbols earn a document its gain (section 4.3.5). */
#include "cers/change.h"

/* Eq. 4.18 and 4.21: each context takes its share of what shorter ones leave of `gain`, and
 * spreads it evenly over itself and the symbol at `position`. */
static void credit(const Cers *model, uint32_t leaf, double gain, double *scores, size_t position) {
    size_t order = model->settings.order, lowest = model->settings.lowest_order;
    double shares[MAX_ORDER + 1];
    shares[order] = 1;
    const Level *level = &model->levels[order];
    const Context *context = &level->contexts[level->grams[leaf].context];
    for (size_t depth = order; depth-- > lowest;) {
        context = &model->levels[depth].contexts[context->parent];
        double own = own_alone(&model->estimator, context) + own_data(&model->estimator, context);
        shares[depth] = mixture_share(&model->mixture, own, context->below_joint);
    }
    for (size_t depth = lowest; depth <= order; depth++) {
        size_t width = (depth < position ? depth : position) + 1;
        double part = gain * shares[depth];
        for (size_t back = 0; back < width; back++) scores[position - back] += part / (double)width;
        gain -= part;
    }
}

/* Eq. 4.16: the piece joins the sample a symbol at a time. */
static void learn_piece(Cers *model, const uint32_t *leaves, size_t length, Change *change,
                        double *scores) {
    for (size_t i = 0; i < length; i++) {
        change->touches[0] = (Touch){leaves[i], 1, 0};
        Shift shift = change_apply(model, change, 1);
        if (model->data_length >= NO_DATA)
            credit(model, leaves[i], (shift.joint - shift.alone) / model->data_length, scores, i);
    }
}

Status cers_take(Cers *model, int64_t document, double *scores) {
    Change change;
    Status status = STATUS_NO_MEMORY;
    if (change_init(&change, model, 1)) status = cers_assign(model, &document, 1, CERS_UNUSED);
    const int64_t *range = &model->document_starts[document];
    for (int64_t i = range[0]; i < range[1] && !status; i++) {
        const int64_t *start = &model->piece_starts[model->pieces[i]];
        size_t length = (size_t)(start[1] - start[0]);
        learn_piece(model, model->leaves + start[0], length, &change, scores);
        scores += length;
    }
    if (!status) model->documents[document].role = CERS_SAMPLE;
    change_free(&change);
    return status;
}
