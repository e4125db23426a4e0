/* Cuts a text into terms. */
#pragma once
#include <stdbool.h>

#include "api/text.h"

enum { LONGEST_TERM = 48 }; /* symbols; the rest of a longer word is left off */

typedef struct {
    size_t start, end; /* in code points */
    size_t length;
    uint64_t hash;
    uint16_t symbols[LONGEST_TERM + 3];
} Term;

typedef struct {
    const Character *characters;
    const uint32_t *points;
    size_t at, length;
} Scanner;

static inline uint64_t hash_step(uint64_t hash, uint64_t value) {
    return (hash + value + 1) * 0x9E3779B97F4A7C15u;
}

static inline bool starts_term(uint8_t kind) { return kind >= KIND_LETTER && kind != KIND_MARK; }

static inline uint8_t kind_at(const Scanner *scanner, size_t at) {
    return at < scanner->length ? scanner->characters[scanner->points[at]].kind : KIND_SEPARATOR;
}

/* Takes the code point at the term's end into it. */
static inline void extend(const Scanner *scanner, Term *term) {
    const Character *character = &scanner->characters[scanner->points[term->end++]];
    for (size_t i = 0; i < character->width && term->length < LONGEST_TERM; i++) {
        term->symbols[term->length++] = character->symbols[i];
        term->hash = hash_step(term->hash, character->symbols[i]);
    }
}

static inline void read_word(Scanner *scanner, Term *term) {
    uint8_t kind;
    do extend(scanner, term);
    while ((kind = kind_at(scanner, term->end)) == KIND_LETTER || kind == KIND_MARK);
    scanner->at = term->end;
}

/* Runs overlap: the next starts one character on, unless this one reached the end of its kind. */
static inline void read_run(Scanner *scanner, Term *term, uint8_t kind) {
    int wanted = kind == KIND_IDEOGRAPH ? 2 : 3;
    for (int taken = 0; taken < wanted && kind_at(scanner, term->end) == kind; taken++) {
        do extend(scanner, term);
        while (kind_at(scanner, term->end) == KIND_MARK);
        if (!taken) scanner->at = term->end;
    }
    if (kind_at(scanner, term->end) != kind) scanner->at = term->end;
}

static inline bool next_term(Scanner *scanner, Term *term) {
    while (scanner->at < scanner->length && !starts_term(kind_at(scanner, scanner->at)))
        scanner->at++;
    if (scanner->at == scanner->length) return false;
    term->start = term->end = scanner->at;
    term->length = term->hash = 0;
    uint8_t kind = kind_at(scanner, scanner->at);
    if (kind == KIND_LETTER) read_word(scanner, term);
    else read_run(scanner, term, kind);
    return true;
}
