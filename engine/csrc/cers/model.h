/* The context tree, stored level by level.
 *
 * A context near the start of a piece is padded to full length. The padding forms a chain of
 * contexts with equal counts, whose mixture equals each one's estimate, so no result changes and
 * every leaf lies at the same depth. Logarithms are to base 2. */
#pragma once
#include "api/cers.h"
#include "cers/estimator.h"
#include "cers/tally.h"
#include "mixture.h"

enum { MAX_ORDER = 15 };

/* A weighted length below this is what rounding leaves when the last document has gone. */
#define NO_DATA 1e-6

/* A symbol in a context. The grams of a context are neighbours, as are the children of one. */
typedef struct {
    uint32_t context;
    uint32_t parent; /* the same symbol in the context one shorter */
    uint32_t symbol;
    uint32_t sampled;
    double data;
} Gram;

/* One cache line. */
typedef struct {
    uint32_t parent;
    uint32_t total, distinct; /* symbols in the sample */
    double data;              /* weight of the data */
    double unseen;            /* of which, on symbols that the sample lacks */
    double seen_logs;         /* sum over the other symbols of weight * seen(count) */
    double repeat_logs;       /* sum over symbols of seen(1 .. count-1) */
    double below_joint;       /* the children's log mixtures of sample and data, summed */
    double below_alone;       /* and of the sample alone */
} Context;

typedef struct {
    Gram *grams;
    Context *contexts;
    size_t gram_count, context_count;
} Level;

/* A leaf gram's share of one document. */
typedef struct {
    uint32_t gram, count;
    float weight;
} Entry;

typedef struct {
    size_t first_entry, entry_count; /* in order of gram */
    double length;                   /* weighted */
    CersRole role;
} Document;

struct Cers {
    CersSettings settings;
    Estimator estimator;
    Mixture mixture;
    Level levels[MAX_ORDER + 1];
    const int64_t *piece_starts, *document_starts;
    const int32_t *pieces;
    const float *weights;
    uint32_t *leaves; /* the leaf gram at each symbol of each piece */
    Document *documents;
    Entry *entries;
    Tally pending; /* empty between calls */
    double data_bits, data_length;
};

/* Fills `levels` and `leaves`. */
Status grow_tree(Cers *model, const uint16_t *symbols, size_t piece_count, const StopFlag *stop);

/* log pe(sample), Eq. 3.8. */
static inline double own_alone(const Estimator *estimator, const Context *context) {
    return estimator->unseen[context->distinct].preceding + context->repeat_logs -
           total_term(estimator, context->total).preceding;
}

/* log pe(data | sample), the product in Eq. 4.11. */
static inline double own_data(const Estimator *estimator, const Context *context) {
    return context->seen_logs + context->unseen * estimator->unseen[context->distinct].log -
           context->data * total_term(estimator, context->total).log;
}
