/* Normalising text for the sampler.
 *
 * Text comes as code points. Several texts come end to end: text t is
 * points[starts[t] .. starts[t + 1]). Unicode's tables stay in Python, which describes each code
 * point the first time it is met, in an array of 0x110000 characters. */
#pragma once
#include "api/status.h"

typedef enum {
    KIND_UNKNOWN, /* not described yet */
    KIND_SEPARATOR,
    KIND_LETTER,    /* or digit, in a script that puts spaces between words */
    KIND_IDEOGRAPH, /* in a script without spaces, where a word is about two of these */
    KIND_UNSPACED,  /* in a script without spaces, where a word is about three of these */
    KIND_MARK       /* belongs to the character before it */
} CharacterKind;

typedef struct {
    uint8_t kind;
    uint8_t width; /* how many symbols it normalises to */
    uint16_t symbols[3];
} Character;

/* Section 4.4.2 of Bratko (2012): a to z become 0 to 25 in either case, digits 26, and runs of
 * anything else 27, except at either end. Over 30 characters without a space are dropped.
 * `symbols` needs room for every code point, as does `origins`, which may be NULL and otherwise
 * receives the position that each symbol came from. */
void text_to_28_symbols(const uint32_t *points, const int64_t *starts, size_t texts,
                        uint16_t *symbols, int64_t *symbol_starts, int64_t *origins);

/* Sets `unknown[point]` for each code point not described yet, and says whether there is one. */
int text_find_unknown(const Character *characters, const uint32_t *points, size_t length,
                      uint8_t *unknown);

/* A hash of the letters of each line that has some. Returns their number; `hashes` needs room
 * for one a code point. */
size_t text_hash_lines(const Character *characters, const uint32_t *points, const int64_t *starts,
                       size_t texts, uint64_t *hashes);

/* Overwrites with TEXT_BLANK what is not prose: addresses and the short lines that hold them,
 * signatures, encoded data, and lines whose hash is among the sorted `stock_lines`. A text that
 * would lose all its letters is left whole. */
#define TEXT_BLANK 0xFFFF
Status text_blank_noise(const Character *characters, uint32_t *points, const int64_t *starts,
                        size_t texts, const uint64_t *stock_lines, size_t stock_count);

/* Numbers terms from 0 as they are met. A term is a word or, in a script without spaces, each
 * overlapping run of two or three characters. */
typedef struct Vocabulary Vocabulary;
Status vocabulary_new(Vocabulary **out);
void vocabulary_free(Vocabulary *vocabulary);
size_t vocabulary_size(const Vocabulary *vocabulary);
size_t vocabulary_length(const Vocabulary *vocabulary); /* in symbols */
void vocabulary_export(const Vocabulary *vocabulary, uint16_t *symbols, int64_t *starts);

/* Lists each text's distinct terms in order of first use, with their counts. `terms` and `counts`
 * need room for one a code point. */
Status vocabulary_count(Vocabulary *vocabulary, const Character *characters, const uint32_t *points,
                        const int64_t *starts, size_t texts, int32_t *terms, int32_t *counts,
                        int64_t *term_starts);

/* Lists every use of a term in one text, as rows of (term, start, end), with room needed for one
 * a code point. A term that is not in the vocabulary is -1. Returns the number of rows. */
size_t vocabulary_locate(const Vocabulary *vocabulary, const Character *characters,
                         const uint32_t *points, size_t length, int64_t *rows);

/* Inverts what `vocabulary_count` lists: the texts that hold term i are written in order from
 * postings[cursors[i]], and the cursor is left after them. */
void text_postings(const int32_t *terms, const int64_t *term_starts, size_t texts, int64_t *cursors,
                   int32_t *postings);

/* For each term of each text, how far the other texts with that term are on the same topic: the
 * mean cosine between their topics and this text's, shrunk towards 0 for rare terms. `weights`
 * are the texts' vectors, of unit length. `topics` has TEXT_TOPICS numbers for each text, and is
 * overwritten; they start random, or zero in columns that are not to be used. */
#define TEXT_TOPICS 32
Status text_topic_agreement(const int32_t *terms, const int64_t *term_starts, const float *weights,
                            size_t texts, size_t vocabulary_size, float *topics, float *agreement,
                            const StopFlag *stop);
