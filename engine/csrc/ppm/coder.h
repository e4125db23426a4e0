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

/* How often the text has had a position's context before it, and its symbol in that context. */
typedef struct {
    uint32_t total, count;
    uint32_t context; /* a number for the context, below the text's length */
} Earlier;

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
    Earlier *earlier[PPM_MAX_ORDER + 1]; /* by position, for the orders in `counted` */
    uint32_t counted;                    /* a bit for each order */
    uint32_t *novel_counts;              /* by `Earlier.context`: symbols new to the model there */
    double *probabilities;
    void *memory;
} Coder;

/* Room for texts of up to `longest` symbols and, if adaptive, orders up to `top_order`. */
Status coder_init(Coder *coder, size_t longest, uint32_t top_order, bool adaptive);
void coder_release(Coder *coder);
void coder_set_text(Coder *coder, const uint8_t *text, uint32_t length);

/* For an adaptive coder. It is worked out once, for however many models code the text. */
const Earlier *coder_earlier(Coder *coder, uint32_t order);

/* Each fills `probabilities` with what the model gives each symbol of the text. */
void code_with_exclusion(Coder *coder, const Ppm *ppm);
void code_without_exclusion(Coder *coder, const Ppm *ppm);
