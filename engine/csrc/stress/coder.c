#include "stress/coder.h"

#include <math.h>

#include "ppm/counts.h"

/* p(k) = (max(count - discount, 0) + discount * distinct * p(k - 1)) / total */
static double blend(const Ppm *ppm, const Event *event, double discount) {
    double probability = ppm_uniform(&ppm->settings, 0);
    for (uint32_t order = 3; order <= event->order; order++) {
        const PpmTable *table = &ppm->tables[order];
        __builtin_prefetch(table->slots + ppm_home(table, event->history & context_mask(order)));
    }
    for (uint32_t order = 0; order <= event->order; order++) {
        PpmCounts seen = ppm_counts(ppm, order, event->history);
        if (!seen.distinct) break;
        uint32_t count = ppm_count(&seen, (uint8_t)event->symbol);
        double kept = count ? count - discount : 0;
        probability = (kept + discount * seen.distinct * probability) / seen.total;
    }
    return probability;
}

static float bits_of(const StressCoder *coder, const Event *event) {
    const Ppm *ppm = coder->stages[event->stage];
    double discount = coder->settings.discount;
    if (discount > 0) return (float)-log2(blend(ppm, event, discount));
    return (float)-log2(ppm_probability(ppm, event->history, event->order, (uint8_t)event->symbol));
}

double stress_read(const StressCoder *coder, const Word *word, Reading *reading, uint32_t mark) {
    Event event = advance(coder, word, reading, mark);
    if (!word->memo) return bits_of(coder, &event);
    uint32_t number = (uint32_t)(coder - word->model->coders) + 1;
    uint32_t tag = number << 24 | event.stage << 16 | (uint32_t)event.order << 8 | event.symbol;
    uint64_t hash = (event.history * 0xD6E8FEB86659FD93u + tag) * 0x9E3779B97F4A7C15u;
    Recalled *entry = &word->memo->entries[hash >> (64 - MEMO_BITS)];
    if ((entry->history != event.history) | (entry->tag != tag))
        *entry = (Recalled){event.history, tag, bits_of(coder, &event)};
    return entry->bits;
}

double stress_code(const StressCoder *coder, const Word *word, const Stressing *stressing,
                   double *letter_bits) {
    Reading reading = {0};
    double total = 0;
    for (uint32_t step = 0; step <= word->length; step++) {
        bool closing = step == word->length;
        uint32_t at = place_of(coder, word, step - closing);
        double bits = stress_read(coder, word, &reading, closing ? 0 : mark_at(stressing, at));
        if (letter_bits) letter_bits[at] += bits;
        total += bits;
    }
    return total;
}
