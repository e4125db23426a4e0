/* Finds what is not prose: addresses, signatures, encoded data and stock lines. */
#include <stdlib.h>
#include <string.h>

#include "text/terms.h"

enum {
    LONGEST_WORD = 30,     /* ASCII characters without a space; more is a link or encoded data */
    SHORT_LINE = 100,      /* one with a mail address is a header, an attribution or a signature */
    LONGEST_SIGNATURE = 800
};

static inline size_t line_end(const uint32_t *points, size_t at, size_t length) {
    while (at < length && points[at] != '\n') at++;
    return at;
}

/* Of the letters alone, so quoting marks and spacing do not matter. 0 if there is none. */
static uint64_t line_hash(const Character *characters, const uint32_t *points, size_t length) {
    uint64_t hash = 0;
    for (size_t i = 0; i < length; i++) {
        const Character *character = &characters[points[i]];
        uint64_t next = hash_step(hash, character->symbols[0]);
        hash = starts_term(character->kind) ? next : hash;
    }
    return hash;
}

size_t text_hash_lines(const Character *characters, const uint32_t *points, const int64_t *starts,
                       size_t texts, uint64_t *hashes) {
    size_t count = 0;
    for (size_t t = 0; t < texts; t++)
        for (size_t at = (size_t)starts[t], end; at < (size_t)starts[t + 1]; at = end + 1) {
            end = line_end(points, at, (size_t)starts[t + 1]);
            hashes[count] = line_hash(characters, points + at, end - at);
            count += hashes[count] != 0;
        }
    return count;
}

static bool has_letters(const Character *characters, const uint32_t *points, size_t length) {
    for (size_t i = 0; i < length; i++)
        if (starts_term(characters[points[i]].kind)) return true;
    return false;
}

static bool contains(const uint64_t *sorted, size_t count, uint64_t hash) {
    for (; count > 1; count -= count / 2) sorted += sorted[count / 2] <= hash ? count / 2 : 0;
    return count && *sorted == hash;
}

static void blank(uint32_t *points, size_t length) {
    for (size_t i = 0; i < length; i++) points[i] = TEXT_BLANK;
}

static inline bool is_visible_ascii(uint32_t point) { return point - '!' <= '~' - '!'; }

/* Rules out most lines without a branch for each word. */
static bool may_hold_address(const uint32_t *points, size_t length) {
    uint32_t found = 0, run = 0;
    for (size_t i = 0; i < length; i++) {
        run = (run + 1) & -(uint32_t)is_visible_ascii(points[i]);
        found |= (points[i] == '@') | (points[i] == '/') | (run > LONGEST_WORD);
    }
    return found;
}

/* Blanks links, mail addresses and encoded data, and says whether a mail address was there. */
static bool blank_addresses(uint32_t *points, size_t length) {
    if (!may_hold_address(points, length)) return false;
    bool any_mail = false;
    for (size_t run = 0, at = 0; run < length; run = ++at) {
        bool mail = false, link = false;
        for (; at < length && is_visible_ascii(points[at]); at++) {
            mail |= points[at] == '@' && at > run;
            link |= points[at] == '/' && at > run && points[at - 1] == '/';
        }
        if (mail || link || at - run > LONGEST_WORD) blank(points + run, at - run);
        any_mail |= mail;
    }
    return any_mail;
}

/* Two dashes on a line of their own start a signature. */
static bool is_signature_mark(const uint32_t *points, size_t length) {
    while (length && (points[length - 1] == ' ' || points[length - 1] == '\r')) length--;
    return length == 2 && points[0] == '-' && points[1] == '-';
}

/* Returns the length of the lines that are left. The first is the title, which is never stock. */
static size_t blank_text(const Character *characters, uint32_t *points, size_t length,
                         const uint64_t *stock_lines, size_t stock_count) {
    size_t kept = 0;
    for (size_t at = 0, end; at < length; at = end + 1) {
        end = line_end(points, at, length);
        uint32_t *line = points + at;
        size_t width = end - at;
        if (kept && length - at <= LONGEST_SIGNATURE && is_signature_mark(line, width)) {
            blank(line, length - at);
            break;
        }
        if ((kept && contains(stock_lines, stock_count, line_hash(characters, line, width))) ||
            (blank_addresses(line, width) && width <= SHORT_LINE && width < length / 2))
            blank(line, width);
        else if (has_letters(characters, line, width)) kept += width;
    }
    return kept;
}

Status text_blank_noise(const Character *characters, uint32_t *points, const int64_t *starts,
                        size_t texts, const uint64_t *stock_lines, size_t stock_count) {
    for (size_t t = 0; t < texts; t++) {
        size_t length = (size_t)(starts[t + 1] - starts[t]), bytes = length * sizeof *points;
        if (!length) continue;
        uint32_t *text = points + starts[t], *whole = malloc(bytes);
        if (!whole) return STATUS_NO_MEMORY;
        memcpy(whole, text, bytes);
        /* A text made mostly of stock lines is a near-copy, and they are its subject. */
        if (blank_text(characters, text, length, stock_lines, stock_count) <= length / 4) {
            memcpy(text, whole, bytes);
            if (!blank_text(characters, text, length, NULL, 0)) memcpy(text, whole, bytes);
        }
        free(whole);
    }
    return STATUS_OK;
}
