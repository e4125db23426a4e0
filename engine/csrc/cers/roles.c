/* Documents changing role: what that would gain, and doing it. */
#include "cers/change.h"
#include "stop.h"

/* How often a move adds a document to the sample and to the data: -1, 0 or 1. */
typedef struct {
    int sample, data;
} Move;

static Move move_between(CersRole from, CersRole to) {
    return (Move){(to == CERS_SAMPLE) - (from == CERS_SAMPLE),
                  (to == CERS_DATA) - (from == CERS_DATA)};
}

static Touch touch_of(Entry entry, Move move) {
    double weight = entry.weight;
    return (Touch){entry.gram, move.sample * (int32_t)entry.count, move.data * weight};
}

static double gain(const Cers *model, const Document *document, Change *change) {
    Move move = move_between(document->role, CERS_SAMPLE);
    double others = model->data_length + move.data * document->length;
    if (others < NO_DATA) return 0;
    for (size_t i = 0; i < document->entry_count; i++)
        change->touches[i] = touch_of(model->entries[document->first_entry + i], move);
    Shift shift = change_preview(model, change, document->entry_count);
    return (shift.joint - shift.alone - shift.data_only) / others;
}

Status cers_gains(const Cers *model, const int64_t *documents, size_t count, double *gains,
                  const StopFlag *stop) {
    size_t most = 0;
    for (size_t i = 0; i < count; i++)
        if (model->documents[documents[i]].entry_count > most)
            most = model->documents[documents[i]].entry_count;
    Change change;
    Status status = change_init(&change, model, most) ? STATUS_OK : STATUS_NO_MEMORY;
    for (size_t i = 0; i < count && !status; i++) {
        gains[i] = gain(model, &model->documents[documents[i]], &change);
        if (stop_requested(stop)) status = STATUS_CANCELLED;
    }
    change_free(&change);
    return status;
}

static void tally_move(Cers *model, Document *document, CersRole role) {
    Move move = move_between(document->role, role);
    for (size_t i = 0; i < document->entry_count; i++) {
        Touch touch = touch_of(model->entries[document->first_entry + i], move);
        tally_add(&model->pending, touch.gram, touch.count, touch.weight);
    }
    model->data_length += move.data * document->length;
    document->role = role;
}

Status cers_assign(Cers *model, const int64_t *documents, size_t count, CersRole role) {
    size_t entries = 0, grams = model->levels[model->settings.order].gram_count;
    for (size_t i = 0; i < count; i++) entries += model->documents[documents[i]].entry_count;
    Change change;
    bool ready = change_init(&change, model, entries < grams ? entries : grams);
    if (ready) {
        for (size_t i = 0; i < count; i++) tally_move(model, &model->documents[documents[i]], role);
        change_apply(model, &change, tally_drain(&model->pending, change.touches));
    }
    change_free(&change);
    return ready ? STATUS_OK : STATUS_NO_MEMORY;
}
