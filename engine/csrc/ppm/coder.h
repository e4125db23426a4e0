/* The scratch space in which texts are coded, one order at a time from the top.
 *
 * Only positions that have escaped so far are visited, and since they are known beforehand their
 * slots are fetched well ahead. For an adaptive code the positions are first sorted to bring equal
 * contexts together in time order, so that the text's own counts need no table. */
#pragma once
#include "ppm/model.h"

/* The symbols that a position's longer context had seen, in the model and in the text. Shorter
 * contexts have seen all of those, so one context's symbols are the whole excluded set. */
typedef struct {
    const uint8_t *known, *novel;
    uint32_t known_count, novel_count;
} Excluded;

typedef struct {
    const uint8_t *text;
    uint32_t length;
    bool adaptive;
    History *histories;
    uint32_t *sorted[PPM_MAX_ORDER + 1]; /* for order k, the positions from k on, by context */
    uint32_t *visits;                    /* places in `sorted` still to be coded */
    uint8_t *pending;                    /* whether each position has escaped so far */
    uint8_t *novel[2];                   /* what `Excluded.novel` points into, by turns */
    Excluded *excluded;
    double *probabilities;
    void *memory;
} Coder;

/* Room for texts of up to `longest` symbols and, if adaptive, orders up to `top_order`. */
Status coder_init(Coder *coder, size_t longest, uint32_t top_order, bool adaptive);
void coder_release(Coder *coder);
void coder_set_text(Coder *coder, const uint8_t *text, uint32_t length);

/* Fills `probabilities` with what the model gives each symbol of the text. */
void coder_run(Coder *coder, const Ppm *ppm);
