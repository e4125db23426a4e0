/* Prediction by partial matching over symbols of one byte (thesis section 3.3).
 *
 * There is no update exclusion, so a model is a plain sum of counts: training order does not
 * matter, a text can be taken out again, and models add and subtract. Contexts never cross texts.
 *
 * A batch of `count` texts is one buffer, with text t ending at `ends[t]`. A text is shorter than
 * 2^31 symbols, a model holds fewer than 2^32, and every symbol is below the alphabet size. Any
 * number of threads may read a model, but none while it is being changed. After a failed change
 * the model is safe to use, but holds part of that change. */
#pragma once
#include "status.h"

#define PPM_MAX_ORDER 8

typedef struct Ppm Ppm;

typedef struct {
    uint32_t orders;        /* bit k is set if contexts of k symbols are used; bit 0 always is */
    uint32_t alphabet_size; /* 2 to 256 */
    uint32_t escape_c;      /* 1 for escape method C, 0 for method D */
    uint32_t exclusion;     /* 1 to leave out symbols that a longer context has ruled out */
} PpmSettings;

Status ppm_create(const PpmSettings *settings, Ppm **out);
Status ppm_copy(const Ppm *ppm, Ppm **out);
void ppm_free(Ppm *ppm);
void ppm_settings(const Ppm *ppm, PpmSettings *settings);

/* Where `counted` is given, it has a flag for each symbol; those with 0 serve as context only. */
Status ppm_learn(Ppm *ppm, const uint8_t *texts, const uint64_t *ends, size_t count,
                 const uint8_t *counted, const StopFlag *stop);

/* Adds or subtracts the counts of another model with the same orders. If there is more to subtract
 * than the model holds, `*done` is 0 and nothing changes. */
Status ppm_add(Ppm *ppm, const Ppm *other);
Status ppm_subtract(Ppm *ppm, const Ppm *other, int32_t *done);

/* The counts of one order as rows. A context has its nearest symbol in its lowest byte. */
size_t ppm_gram_count(const Ppm *ppm, uint32_t order);
void ppm_grams(const Ppm *ppm, uint32_t order, uint64_t *contexts, uint8_t *symbols,
               uint32_t *counts);
Status ppm_add_grams(Ppm *ppm, uint32_t order, const uint64_t *contexts, const uint8_t *symbols,
                     const uint32_t *counts, size_t rows);

/* The model as bytes: its image is the header, then each part. A part lies in the model, and lasts
 * until that changes. `ppm_open` reads in place from an image aligned to 8 bytes, which must
 * outlive the model. The image is not trusted, and is copied before the model's first change. */
#define PPM_HEADER_BYTES 64
#define PPM_IMAGE_PARTS 10
void ppm_image_header(const Ppm *ppm, uint8_t *bytes);
const void *ppm_image_part(const Ppm *ppm, uint32_t part, uint64_t *size);
Status ppm_open(const uint8_t *image, size_t size, Ppm **out);

/* Several models that score the same texts, sharing the work that depends on the text alone.
 * The panel borrows its models. */
typedef struct PpmPanel PpmPanel;

Status ppm_panel_create(size_t room, PpmPanel **out);
Status ppm_panel_add(PpmPanel *panel, const Ppm *ppm);
void ppm_panel_free(PpmPanel *panel);

/* Code lengths in bits. `totals` has a row for each text and a column for each model; `bits` has a
 * row for each model and a column for each symbol of the batch. Either may be NULL. An adaptive
 * code also counts the text's own earlier symbols, without changing the model. */
Status ppm_score(const PpmPanel *panel, const uint8_t *texts, const uint64_t *ends, size_t count,
                 int32_t adaptive, double *totals, double *bits, const StopFlag *stop);
