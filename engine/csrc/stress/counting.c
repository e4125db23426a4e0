/* Trains a coder on stressed words. */
#include <stdlib.h>

#include "ppm/counts.h"
#include "stop.h"
#include "stress/coder.h"

/* Under blending, a shorter context learns only what the longer one had not seen. */
static Status learn(const StressCoder *coder, const Event *event) {
    Ppm *ppm = coder->stages[event->stage];
    uint8_t symbol = (uint8_t)event->symbol;
    for (uint32_t order = event->order + 1u; order--;) {
        PpmCounts seen = ppm_counts(ppm, order, event->history);
        bool is_last = coder->settings.discount > 0 && ppm_count(&seen, symbol);
        Status status = ppm_increase(ppm, order, event->history & context_mask(order), symbol, 1);
        if (status || is_last) return status;
    }
    return STATUS_OK;
}

static int compare_events(const void *a, const void *b) { return memcmp(a, b, sizeof(Event)); }

/* Under blending, an event counts once for a lemma, however many of its forms repeat it. */
static Status learn_lemma(const StressCoder *coder, Event *events, size_t count) {
    bool once = coder->settings.discount > 0;
    if (once) qsort(events, count, sizeof *events, compare_events);
    Status status = STATUS_OK;
    for (size_t i = 0; i < count && !status; i++)
        if (!once || !i || compare_events(&events[i - 1], &events[i]))
            status = learn(coder, &events[i]);
    return status;
}

Status stress_train_coder(StressModel *model, uint32_t index, const uint8_t *letters,
                          const uint64_t *ends, const Stressing *answers, const uint32_t *lemmas,
                          size_t count, const StopFlag *stop) {
    const StressCoder *coder = &model->coders[index];
    Event *events = malloc(((count ? ends[count - 1] : 0) + count + 1) * sizeof *events);
    Status status = events ? STATUS_OK : STATUS_NO_MEMORY;
    for (size_t w = 0, held = 0; w < count && !status; w++) {
        Word word = word_in(model, letters, ends, w);
        Reading reading = {0};
        for (uint32_t step = 0; step < word.length; step++) {
            uint32_t mark = mark_at(&answers[w], place_of(coder, &word, step));
            events[held++] = advance(coder, &word, &reading, mark);
        }
        events[held++] = advance(coder, &word, &reading, 0);
        if (w + 1 < count && lemmas[w + 1] == lemmas[w]) continue;
        status = stop_requested(stop) ? STATUS_CANCELLED : learn_lemma(coder, events, held);
        held = 0;
    }
    free(events);
    return status;
}
