#include "cers/change.h"

#include <stdlib.h>

/* Inlined so that each kind of level gets a loop without the others' branches. */
#define SPECIALISED static inline __attribute__((always_inline))

enum { GRAMS_AHEAD = 48, CONTEXTS_AHEAD = 20 };

bool change_init(Change *change, const Cers *model, size_t most_touches) {
    change->touches = malloc((most_touches + 1) * sizeof(Touch));
    change->shifts = malloc((most_touches + 1) * sizeof(Shift));
    change->latest = calloc(model->settings.alphabet, sizeof(uint32_t));
    return change->touches && change->shifts && change->latest;
}

void change_free(Change *change) {
    free(change->touches);
    free(change->shifts);
    free(change->latest);
}

/* Counts a touch into its context twice: with the data's weight alone, and in full. */
SPECIALISED void count_touch(const Estimator *estimator, const Gram *gram, Touch touch,
                             Context *data_only, Context *full) {
    uint32_t sampled = gram->sampled + (uint32_t)touch.count;
    Term was = seen_term(estimator, gram->sampled), now = seen_term(estimator, sampled);
    int was_unseen = !gram->sampled, now_unseen = !sampled;
    double data = gram->data + touch.weight;
    data_only->data += touch.weight;
    data_only->unseen += was_unseen * touch.weight;
    data_only->seen_logs += was.log * touch.weight;
    full->total += (uint32_t)touch.count;
    full->distinct += (uint32_t)(was_unseen - now_unseen);
    full->data = data_only->data;
    full->unseen += now_unseen * data - was_unseen * gram->data;
    full->seen_logs += now.log * data - was.log * gram->data;
    full->repeat_logs += now.preceding - was.preceding;
}

/* Passes a touch on to the shorter context, where it may join one from a sibling. */
SPECIALISED size_t promote(Change *change, size_t promoted, const Gram *gram, Touch touch) {
    size_t at = change->latest[gram->symbol];
    if (at < promoted && change->touches[at].gram == gram->parent) {
        change->touches[at].count += touch.count;
        change->touches[at].weight += touch.weight;
        return promoted;
    }
    change->latest[gram->symbol] = (uint32_t)promoted;
    change->touches[promoted] = (Touch){gram->parent, touch.count, touch.weight};
    return promoted + 1;
}

SPECIALISED double mixed(const Cers *model, bool leaf, double own, double below) {
    return leaf ? own : mixture_log(&model->mixture, own, below);
}

SPECIALISED Shift shift_of(const Cers *model, bool leaf, const Context *was,
                           const Context *data_only, const Context *full) {
    const Estimator *estimator = &model->estimator;
    double own = own_alone(estimator, full), alone = mixed(model, leaf, own, full->below_alone);
    double joint = mixed(model, leaf, own + own_data(estimator, full), full->below_joint);
    if (!was->total) { /* every tree from here down predicts alike */
        double uniform = estimator->unseen[0].log;
        return (Shift){(data_only->data - was->data) * uniform, joint - was->data * uniform, alone};
    }
    own = own_alone(estimator, was);
    double was_joint = mixed(model, leaf, own + own_data(estimator, was), was->below_joint);
    double rest = mixed(model, leaf, own + own_data(estimator, data_only), data_only->below_joint);
    double was_alone = mixed(model, leaf, own, was->below_alone);
    return (Shift){rest - was_joint, joint - was_joint, alone - was_alone};
}

/* Asks for what later touches will need. A gram may lie across two cache lines. */
SPECIALISED void fetch_ahead(const Level *level, const Touch *touches, ptrdiff_t at, size_t count) {
    size_t far = (size_t)(at + GRAMS_AHEAD), near = (size_t)(at + CONTEXTS_AHEAD);
    if (far < count) {
        __builtin_prefetch(&level->grams[touches[far].gram].context);
        __builtin_prefetch(&level->grams[touches[far].gram].data);
    }
    if (near < count)
        __builtin_prefetch(&level->contexts[level->grams[touches[near].gram].context]);
}

/* Replaces a level's touches and its contexts' shifts, in place, by those of the level above.
 * Contexts on the top level all have parent 0, so their shifts end up summed in the first. */
SPECIALISED size_t climb(const Cers *model, const Level *level, Change *change, size_t count,
                         bool leaf, bool top, bool apply) {
    const Touch *touches = change->touches;
    size_t promoted = 0, parents = 0;
    uint32_t last_parent = UINT32_MAX;
    if (count > 1) /* a lone touch has nothing to wait behind */
        for (ptrdiff_t at = -GRAMS_AHEAD; at < 0; at++) fetch_ahead(level, touches, at, count);
    for (size_t i = 0, visited = 0; i < count; visited++) {
        uint32_t index = level->grams[touches[i].gram].context;
        Context *context = &level->contexts[index], data_only = *context, full = *context;
        do {
            fetch_ahead(level, touches, (ptrdiff_t)i, count);
            Touch touch = touches[i++];
            Gram *gram = &level->grams[touch.gram];
            count_touch(&model->estimator, gram, touch, &data_only, &full);
            if (!top) promoted = promote(change, promoted, gram, touch);
            if (apply) gram->sampled += (uint32_t)touch.count, gram->data += touch.weight;
        } while (i < count && level->grams[touches[i].gram].context == index);
        if (!leaf) {
            data_only.below_joint += change->shifts[visited].data_only;
            full.below_joint += change->shifts[visited].joint;
            full.below_alone += change->shifts[visited].alone;
        }
        Shift shift = shift_of(model, leaf, context, &data_only, &full);
        if (context->parent != last_parent) change->shifts[parents++] = (Shift){0, 0, 0};
        last_parent = context->parent;
        Shift *sum = &change->shifts[parents - 1];
        if (!apply) sum->data_only += shift.data_only;
        sum->joint += shift.joint;
        sum->alone += shift.alone;
        if (apply) *context = full;
    }
    return promoted;
}

SPECIALISED Shift climb_all(const Cers *model, Change *change, size_t count, bool apply) {
    if (!count) return (Shift){0, 0, 0};
    const Level *level = &model->levels[model->settings.order];
    const Level *top = &model->levels[model->settings.lowest_order];
    if (level == top) climb(model, level, change, count, true, true, apply);
    else count = climb(model, level, change, count, true, false, apply);
    while (level > top) {
        level--;
        count = climb(model, level, change, count, false, level == top, apply);
    }
    return change->shifts[0];
}

Shift change_preview(const Cers *model, Change *change, size_t count) {
    return climb_all(model, change, count, false);
}

Shift change_apply(Cers *model, Change *change, size_t count) {
    Shift shift = climb_all(model, change, count, true);
    model->data_bits -= shift.joint - shift.alone;
    return shift;
}
