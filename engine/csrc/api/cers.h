/* The model behind cross-entropy reduction sampling (Bratko 2012, section 4.3).
 *
 * A document is a list of pieces, and a piece is a string of symbols that contexts do not reach
 * out of: a whole text, or a word that many documents share. Each document has a role. The model
 * learns from those in the sample, and is judged by the bits it spends on those in the data.
 *
 * `cers_gains` only reads, so threads may call it together; `cers_assign` and `cers_take` need the
 * model to themselves. Documents must hold fewer than 2^31 symbols in all. */
#pragma once
#include "api/status.h"

typedef struct Cers Cers;

typedef enum { CERS_UNUSED, CERS_DATA, CERS_SAMPLE } CersRole;

typedef struct {
    uint32_t alphabet;     /* symbols are below this, which is at most 65535 */
    uint32_t order;        /* the longest context; 5 suits every alphabet, more only small ones */
    uint32_t lowest_order; /* the mixture leaves out trees that stop at a shorter context */
    double alpha;
} CersSettings;

/* Piece p is symbols[piece_starts[p] .. piece_starts[p + 1]), and document d is
 * pieces[document_starts[d] .. document_starts[d + 1]). As data, each symbol of pieces[i] counts
 * weights[i] times; in the sample it counts once. All arrays but `symbols` must outlive the
 * model. Every document starts unused, and must be indexed before any other call names it. */
Status cers_new(const CersSettings *settings, const uint16_t *symbols, const int64_t *piece_starts,
                size_t piece_count, const int32_t *pieces, const float *weights,
                const int64_t *document_starts, size_t document_count, const StopFlag *stop,
                Cers **out);
void cers_free(Cers *model);

/* Indexes documents `first` up to `end`. Threads may index separate ranges together. */
Status cers_index(Cers *model, size_t first, size_t end, const StopFlag *stop);

/* Gives documents a new role, in time that depends on their length alone. */
Status cers_assign(Cers *model, const int64_t *documents, size_t count, CersRole role);

/* Eq. 4.15: the bits per symbol of the other data that each document would save by joining the
 * sample. */
Status cers_gains(const Cers *model, const int64_t *documents, size_t count, double *gains,
                  const StopFlag *stop);

/* Moves a document to the sample, and adds to `scores`, which has a zero for each symbol of its
 * pieces, that symbol's part of the gain (Eq. 4.16 to 4.21). */
Status cers_take(Cers *model, int64_t document, double *scores);

/* The bits that the sample's model spends on the data (Eq. 4.8), and the data's weighted length. */
double cers_data_bits(const Cers *model);
double cers_data_length(const Cers *model);
