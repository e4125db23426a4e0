/* The distinct leaf grams of a corpus, as sorted keys.
 *
 * From the top, a key holds the context (nearest symbol first), the symbol, and 32 bits for a
 * serial number. Symbols are stored plus one, so that 0 can pad a context. Sorting therefore
 * brings together the grams of a context and the children of a context. */
#pragma once
#include "cers/model.h"

__extension__ typedef unsigned __int128 Key;

enum { SERIAL_BITS = 32, KEY_BITS = 128 };

static inline unsigned symbol_bits(const CersSettings *settings) {
    return 32 - (unsigned)__builtin_clz(settings->alphabet);
}

/* Sets `model->leaves` to each position's rank among `*keys`, which the caller releases with
 * `large_free`. */
Status sorted_keys(Cers *model, const uint16_t *symbols, size_t piece_count, const StopFlag *stop,
                   Key **keys, size_t *count);
