/* Codes a stressed word with PPM, in one direction (Eq. 6.2). */
#pragma once
#include "ppm/model.h"
#include "stress/model.h"

/* How far the coding of a word has come. It starts as all zeros, just past the boundary. */
typedef struct {
    History history;
    uint32_t step, stage;
} Reading;

/* Recent code lengths, since a word's stressings and its neighbours share most of their contexts.
 * It starts as all zeros, and changes no result. */
#define MEMO_BITS 14

typedef struct {
    History history;
    uint32_t tag; /* the coder, and the rest of the event */
    float bits;
} Recalled;

struct Memo {
    Recalled entries[1 << MEMO_BITS];
};

/* One symbol with all that its probability depends on. */
typedef struct {
    History history;
    uint32_t stage;
    uint16_t order, symbol;
} Event;

/* The place of the letter that a step reads. */
static inline uint32_t place_of(const StressCoder *coder, const Word *word, uint32_t step) {
    return coder->settings.backward ? word->length - 1 - step : step;
}

static inline Event advance(const StressCoder *coder, const Word *word, Reading *reading,
                            uint32_t mark) {
    uint8_t symbol = BOUNDARY;
    if (reading->step < word->length) {
        symbol = word->letters[place_of(coder, word, reading->step)];
        if (mark) symbol = word->model->stressed[symbol][coder->settings.typed ? mark : 0];
    }
    uint32_t top = 31 - (uint32_t)__builtin_clz(coder->stages[reading->stage]->settings.orders);
    uint32_t order = ++reading->step < top ? reading->step : top;
    Event event = {reading->history & context_mask(order), reading->stage, (uint16_t)order, symbol};
    reading->history = history_after(reading->history, symbol);
    reading->stage += mark && coder->settings.switching && reading->stage + 1 < STRESS_STAGES;
    return event;
}

/* Reads the next letter under `mark` (0 for none), or the closing boundary. Gives its bits. */
double stress_read(const StressCoder *coder, const Word *word, Reading *reading, uint32_t mark);

/* The code length of a stressing. If `letter_bits` is given, each letter's share is added there;
 * the boundary's goes to the letter beside it. */
double stress_code(const StressCoder *coder, const Word *word, const Stressing *stressing,
                   double *letter_bits);
