#include "api/ngrams.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST = 5, OPENING = 100 };
enum { CHARACTERS = 0, WORDS = 1, IN_OPENING = 2 };

/* One text, folded and set between two spaces, and the n-grams found in it so far. */
typedef struct {
    uint32_t *symbols, *origins, length;
    uint32_t *keys, *spans; /* spans may be NULL */
    size_t found;
} Scan;

static void fold(Scan *scan, const uint32_t *table, const uint32_t *text, uint32_t length) {
    uint32_t kept = 1, previous = ' ';
    scan->symbols[0] = ' ';
    scan->origins[0] = 0;
    for (uint32_t at = 0; at <= length; at++) {
        uint32_t point = at < length ? text[at] : ' ';
        uint32_t symbol = point < NGRAM_TABLE ? table[point] : point;
        scan->symbols[kept] = symbol;
        scan->origins[kept] = at < length ? at : length - 1;
        kept += (symbol != ' ') | (previous != ' ');
        previous = symbol;
    }
    scan->length = kept > 1 ? kept : 0;
}

static inline uint64_t extend(uint64_t hash, uint64_t symbol) {
    return ((hash ^ hash >> 32) + symbol + 1) * 0x9E3779B97F4A7C15u;
}

static inline void emit(Scan *scan, uint64_t hash, uint32_t block, uint32_t first, uint32_t last) {
    if (scan->spans) {
        scan->spans[2 * scan->found] = scan->origins[first];
        scan->spans[2 * scan->found + 1] = scan->origins[last] + 1;
    }
    scan->keys[scan->found++] = (uint32_t)(hash >> 34) << 2 | block;
}

static void scan_characters(Scan *scan, uint32_t end, uint32_t block) {
    for (uint32_t first = 0; first < end; first++) {
        uint64_t hash = (uint64_t)block << 26;
        for (uint32_t last = first; last < first + LONGEST && last < end; last++) {
            hash = extend(hash, scan->symbols[last]);
            emit(scan, hash, block, first, last);
        }
    }
}

/* Words, and pairs of neighbouring words. */
static void scan_words(Scan *scan, uint32_t end, uint32_t block) {
    uint64_t previous = 0;
    uint32_t previous_first = 0; /* 0 is the leading space, so no word starts there */
    for (uint32_t at = 0; at < end; at++) {
        uint32_t first = at;
        uint64_t hash = (uint64_t)block << 26;
        while (at < scan->length && scan->symbols[at] & NGRAM_LETTER)
            hash = extend(hash, scan->symbols[at++]);
        if (at == first) continue;
        emit(scan, hash, block, first, at - 1);
        if (previous_first) emit(scan, extend(previous, hash), block, previous_first, at - 1);
        previous = hash;
        previous_first = first;
    }
}

static void scan_text(Scan *scan, const uint32_t *table, const uint32_t *text, uint32_t length) {
    fold(scan, table, text, length);
    uint32_t opening = scan->length < OPENING ? scan->length : OPENING;
    scan->found = 0;
    scan_characters(scan, scan->length, CHARACTERS);
    scan_words(scan, scan->length, WORDS);
    scan_characters(scan, opening, CHARACTERS | IN_OPENING);
    scan_words(scan, opening, WORDS | IN_OPENING);
}

Status ngram_list(const uint32_t *symbols, const uint32_t *text, uint32_t length, uint32_t *keys,
                  uint32_t *spans, int64_t *found) {
    size_t room = (size_t)length + 2;
    uint32_t *scratch = malloc(2 * room * sizeof *scratch);
    if (!scratch) return STATUS_NO_MEMORY;
    Scan scan = {.symbols = scratch, .origins = scratch + room, .keys = keys, .spans = spans};
    scan_text(&scan, symbols, text, length);
    *found = (int64_t)scan.found;
    free(scratch);
    return STATUS_OK;
}

/* Slots for a table that `count` keys fill by half at most. */
static size_t slots_for(size_t count) {
    size_t slots = 2;
    while (slots < 2 * count) slots *= 2;
    return slots;
}

/* Moves the distinct keys to the front and returns their number. A slot is a key's place + 1. */
static size_t tally(uint32_t *keys, size_t count, uint8_t *counts, uint32_t *slots) {
    size_t mask = slots_for(count) - 1;
    uint32_t distinct = 0;
    memset(slots, 0, (mask + 1) * sizeof *slots);
    for (size_t i = 0; i < count; i++) {
        uint32_t key = keys[i];
        size_t at = key >> 2 & mask;
        while (slots[at] && keys[slots[at] - 1] != key) at = (at + 1) & mask;
        if (slots[at]) {
            counts[slots[at] - 1] += counts[slots[at] - 1] < UINT8_MAX;
        } else {
            keys[distinct] = key;
            counts[distinct] = 1;
            slots[at] = ++distinct;
        }
    }
    return distinct;
}

Status ngram_count(const uint32_t *symbols, const uint32_t *text, const int64_t *text_starts,
                   size_t texts, uint32_t *keys, uint8_t *counts, int64_t *row_starts) {
    size_t room = 2;
    for (size_t i = 0; i < texts; i++) {
        size_t needed = (size_t)(text_starts[i + 1] - text_starts[i]) + 2;
        if (needed > room) room = needed;
    }
    uint32_t *scratch = malloc((2 * room + slots_for(NGRAMS_PER_SYMBOL * room)) * sizeof *scratch);
    if (!scratch) return STATUS_NO_MEMORY;
    Scan scan = {.symbols = scratch, .origins = scratch + room};
    row_starts[0] = 0;
    for (size_t i = 0; i < texts; i++) {
        uint32_t length = (uint32_t)(text_starts[i + 1] - text_starts[i]);
        scan.keys = keys + row_starts[i];
        scan_text(&scan, symbols, text + text_starts[i], length);
        size_t distinct = tally(scan.keys, scan.found, counts + row_starts[i], scratch + 2 * room);
        row_starts[i + 1] = row_starts[i] + (int64_t)distinct;
    }
    free(scratch);
    return STATUS_OK;
}
