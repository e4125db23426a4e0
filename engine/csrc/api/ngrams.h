/* Hashed character and word n-grams, and their TF-IDF rows.
 *
 * Texts are code points. `symbols` maps each code point below NGRAM_TABLE to the symbol that
 * stands for it, plus NGRAM_LETTER if words are made of it; runs of spaces count as one.
 * A key is 30 bits of hash above 2 bits that name its block: characters or words, of the whole
 * text or of its opening. Stored models hold keys, so the hash is part of their format. */
#pragma once
#include "status.h"

#define NGRAM_TABLE 131072
#define NGRAM_LETTER 16777216
#define NGRAM_BLOCKS 4
/* A text of n code points has at most NGRAMS_PER_SYMBOL * (n + 2) n-grams. */
#define NGRAMS_PER_SYMBOL 14

/* Every n-gram of one text: its key, and in `spans` its first and past-the-last code point. */
Status ngram_list(const uint32_t *symbols, const uint32_t *text, uint32_t length, uint32_t *keys,
                  uint32_t *spans, int64_t *found);

/* The distinct keys of each text, with counts that stop at 255. Text i runs from
 * text_starts[i] to text_starts[i + 1], and its keys likewise by row_starts. */
Status ngram_count(const uint32_t *symbols, const uint32_t *text, const int64_t *text_starts,
                   size_t texts, uint32_t *keys, uint8_t *counts, int64_t *row_starts);

/* Turns counts into rows of (1 + ln count) * idf, each block scaled to its length in
 * `block_lengths`, and leaves out unknown keys. A key's column is its place in `vocabulary`, which
 * is sorted; directory[h] is the number of its keys with key >> shift below h. `columns` and
 * `values` need room for every key given, and row_sizes[i] gets the number kept of row i. */
void ngram_weigh(const uint32_t *vocabulary, const uint32_t *directory, uint32_t shift,
                 const float *idf, const float *block_lengths, const uint32_t *keys,
                 const uint8_t *counts, const int64_t *row_starts, size_t rows, int32_t *columns,
                 float *values, int64_t *row_sizes);
