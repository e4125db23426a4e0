/* Making a model, and the index of each document's distinct grams. */
#include "cers/model.h"

#include <stdlib.h>

#include "memory.h"
#include "stop.h"

/* Gives each document room for an entry a symbol, and returns the room in all. */
static size_t reserve_entries(Cers *model, size_t document_count) {
    size_t room = 0;
    for (size_t d = 0; d < document_count; d++) {
        Document *document = &model->documents[d];
        document->first_entry = room;
        for (int64_t i = model->document_starts[d]; i < model->document_starts[d + 1]; i++) {
            const int64_t *start = &model->piece_starts[model->pieces[i]];
            room += (size_t)(start[1] - start[0]);
        }
    }
    return room;
}

static Status build(Cers *model, const uint16_t *symbols, size_t piece_count, size_t document_count,
                    const StopFlag *stop) {
    mixture_init(&model->mixture, model->settings.alpha);
    if (!estimator_init(&model->estimator, model->settings.alphabet)) return STATUS_NO_MEMORY;
    model->documents = large_alloc(document_count, sizeof(Document));
    if (!model->documents) return STATUS_NO_MEMORY;
    size_t room = reserve_entries(model, document_count);
    size_t length = (size_t)model->piece_starts[piece_count];
    if (room > INT32_MAX || length > INT32_MAX) return STATUS_TOO_LARGE;
    model->entries = large_alloc(room, sizeof(Entry));
    model->leaves = large_alloc(length, sizeof(uint32_t));
    if (!model->entries || !model->leaves) return STATUS_NO_MEMORY;
    Status status = grow_tree(model, symbols, piece_count, stop);
    if (status) return status;
    size_t grams = model->levels[model->settings.order].gram_count;
    return tally_init(&model->pending, grams) ? STATUS_OK : STATUS_NO_MEMORY;
}

Status cers_new(const CersSettings *settings, const uint16_t *symbols, const int64_t *piece_starts,
                size_t piece_count, const int32_t *pieces, const float *weights,
                const int64_t *document_starts, size_t document_count, const StopFlag *stop,
                Cers **out) {
    Cers *model = calloc(1, sizeof *model);
    if (!model) return STATUS_NO_MEMORY;
    model->settings = *settings;
    model->piece_starts = piece_starts;
    model->pieces = pieces;
    model->weights = weights;
    model->document_starts = document_starts;
    Status status = build(model, symbols, piece_count, document_count, stop);
    if (status) cers_free(model);
    else *out = model;
    return status;
}

void cers_free(Cers *model) {
    for (size_t depth = 0; depth <= MAX_ORDER; depth++) {
        large_free(model->levels[depth].grams);
        large_free(model->levels[depth].contexts);
    }
    tally_free(&model->pending);
    large_free(model->leaves);
    large_free(model->entries);
    large_free(model->documents);
    free(model->estimator.unseen);
    free(model);
}

static void index_document(Cers *model, size_t d, size_t first_entry, Tally *tally, Touch *sums) {
    for (int64_t i = model->document_starts[d]; i < model->document_starts[d + 1]; i++) {
        const int64_t *start = &model->piece_starts[model->pieces[i]];
        for (int64_t at = start[0]; at < start[1]; at++)
            tally_add(tally, model->leaves[at], 1, model->weights[i]);
    }
    Document document = {first_entry, tally_drain(tally, sums), 0, CERS_UNUSED};
    for (size_t i = 0; i < document.entry_count; i++) {
        Entry entry = {sums[i].gram, (uint32_t)sums[i].count, (float)sums[i].weight};
        model->entries[first_entry + i] = entry;
        document.length += entry.weight;
    }
    model->documents[d] = document;
}

/* Entries are packed towards the start of the range's room; the rest is never touched. */
Status cers_index(Cers *model, size_t first, size_t end, const StopFlag *stop) {
    size_t grams = model->levels[model->settings.order].gram_count;
    Tally tally;
    Touch *sums = large_alloc(grams, sizeof *sums);
    Status status = tally_init(&tally, grams) && sums ? STATUS_OK : STATUS_NO_MEMORY;
    size_t next_entry = first < end ? model->documents[first].first_entry : 0;
    for (size_t d = first; d < end && !status; d++) {
        index_document(model, d, next_entry, &tally, sums);
        next_entry += model->documents[d].entry_count;
        if (stop_requested(stop)) status = STATUS_CANCELLED;
    }
    tally_free(&tally);
    large_free(sums);
    return status;
}

double cers_data_bits(const Cers *model) { return model->data_bits; }

double cers_data_length(const Cers *model) { return model->data_length; }
