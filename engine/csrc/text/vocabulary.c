#include <stdlib.h>
#include <string.h>

#include "text/terms.h"

typedef struct {
    uint64_t hash;
    uint32_t start, length; /* of its symbols; a length of 0 marks a free slot */
    int32_t term;
    uint32_t last_text, last_row; /* where it was last counted; texts are numbered from 1 */
} Slot;

/* Open addressing, at most half full. */
struct Vocabulary {
    Slot *slots;
    unsigned bits;
    uint16_t *symbols;
    size_t size, length, room;
    uint32_t texts;
};

static inline Slot *find(const Vocabulary *vocabulary, uint64_t hash, const uint16_t *symbols,
                         size_t length) {
    size_t mask = ((size_t)1 << vocabulary->bits) - 1;
    for (size_t at = hash >> (64 - vocabulary->bits);; at = (at + 1) & mask) {
        Slot *slot = &vocabulary->slots[at];
        if (!slot->length) return slot;
        if (slot->hash == hash && slot->length == length &&
            !memcmp(vocabulary->symbols + slot->start, symbols, length * sizeof *symbols))
            return slot;
    }
}

static Status make_room(Vocabulary *vocabulary) {
    if (vocabulary->length + LONGEST_TERM > vocabulary->room) {
        size_t room = 2 * vocabulary->room + LONGEST_TERM;
        if (room > INT32_MAX) return STATUS_TOO_LARGE;
        uint16_t *symbols = realloc(vocabulary->symbols, room * sizeof *symbols);
        if (!symbols) return STATUS_NO_MEMORY;
        vocabulary->symbols = symbols;
        vocabulary->room = room;
    }
    size_t size = (size_t)1 << vocabulary->bits;
    if (vocabulary->size < size / 2) return STATUS_OK;
    Slot *old = vocabulary->slots, *slots = calloc(2 * size, sizeof *slots);
    if (!slots) return STATUS_NO_MEMORY;
    vocabulary->slots = slots;
    vocabulary->bits++;
    for (Slot *slot = old; slot < old + size; slot++)
        if (slot->length)
            *find(vocabulary, slot->hash, vocabulary->symbols + slot->start, slot->length) = *slot;
    free(old);
    return STATUS_OK;
}

Status vocabulary_new(Vocabulary **out) {
    Vocabulary *vocabulary = malloc(sizeof *vocabulary);
    if (!vocabulary) return STATUS_NO_MEMORY;
    *vocabulary = (Vocabulary){.slots = calloc(1 << 8, sizeof(Slot)), .bits = 8};
    Status status = vocabulary->slots ? make_room(vocabulary) : STATUS_NO_MEMORY;
    if (status) vocabulary_free(vocabulary);
    else *out = vocabulary;
    return status;
}

void vocabulary_free(Vocabulary *vocabulary) {
    free(vocabulary->slots);
    free(vocabulary->symbols);
    free(vocabulary);
}

size_t vocabulary_size(const Vocabulary *vocabulary) { return vocabulary->size; }

size_t vocabulary_length(const Vocabulary *vocabulary) { return vocabulary->length; }

void vocabulary_export(const Vocabulary *vocabulary, uint16_t *symbols, int64_t *starts) {
    for (size_t i = 0; i < vocabulary->length; i++) symbols[i] = vocabulary->symbols[i];
    for (size_t at = 0; at < (size_t)1 << vocabulary->bits; at++) {
        const Slot *slot = &vocabulary->slots[at];
        if (slot->length) starts[slot->term] = slot->start;
    }
    starts[vocabulary->size] = (int64_t)vocabulary->length;
}

static void insert(Vocabulary *vocabulary, Slot *slot, const Term *term) {
    *slot = (Slot){term->hash, (uint32_t)vocabulary->length, (uint32_t)term->length,
                   (int32_t)vocabulary->size++, 0, 0};
    memcpy(vocabulary->symbols + slot->start, term->symbols, term->length * sizeof(uint16_t));
    vocabulary->length += term->length;
}

Status vocabulary_count(Vocabulary *vocabulary, const Character *characters, const uint32_t *points,
                        const int64_t *starts, size_t texts, int32_t *terms, int32_t *counts,
                        int64_t *term_starts) {
    uint32_t rows = 0;
    term_starts[0] = 0;
    for (size_t t = 0; t < texts; t++) {
        Scanner scanner = {characters, points + starts[t], 0, (size_t)(starts[t + 1] - starts[t])};
        uint32_t text = ++vocabulary->texts;
        for (Term term; next_term(&scanner, &term);) {
            Slot *slot = find(vocabulary, term.hash, term.symbols, term.length);
            bool unknown = !slot->length;
            if (unknown) insert(vocabulary, slot, &term);
            if (slot->last_text != text) {
                slot->last_text = text;
                slot->last_row = rows;
                terms[rows] = slot->term;
                counts[rows++] = 0;
            }
            counts[slot->last_row]++;
            Status status = unknown ? make_room(vocabulary) : STATUS_OK;
            if (status) return status;
        }
        term_starts[t + 1] = rows;
    }
    return STATUS_OK;
}

size_t vocabulary_locate(const Vocabulary *vocabulary, const Character *characters,
                         const uint32_t *points, size_t length, int64_t *rows) {
    Scanner scanner = {characters, points, 0, length};
    size_t count = 0;
    for (Term term; next_term(&scanner, &term); count++) {
        const Slot *slot = find(vocabulary, term.hash, term.symbols, term.length);
        rows[3 * count] = slot->length ? slot->term : -1;
        rows[3 * count + 1] = (int64_t)term.start;
        rows[3 * count + 2] = (int64_t)term.end;
    }
    return count;
}
