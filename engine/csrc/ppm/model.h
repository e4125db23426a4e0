/* How a PPM model is laid out, for the C code that reads one.
 *
 * Each order has a hash table from context to slot. Most long contexts have seen one symbol only,
 * which the slot holds itself; the others link to a list. A model may come from an untrusted
 * file, so every link is checked and every probe ends. */
#pragma once
#include <stdbool.h>

#include "api/ppm.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "model images are little-endian");

/* The symbols before a position, the nearest in the lowest byte. */
typedef uint64_t History;

#define PPM_SINGLE 0x80000000u

typedef struct {
    History context;
    uint32_t link;  /* PPM_SINGLE | symbol, or where the list starts in `lists` */
    uint32_t total; /* 0 in a free slot */
} PpmSlot;

typedef struct {
    PpmSlot *slots;
    uint32_t capacity, used; /* the capacity is 0 for an order that is not used */
} PpmTable;

/* A list is a word holding `distinct | room << 16`, then `room` symbols padded to a word, then
 * `room` counts. A long one ends with 256 bytes that give each symbol's place. */
#define PPM_SHORT_LIST 16

struct Ppm {
    PpmSettings settings;
    PpmTable tables[PPM_MAX_ORDER + 1];
    uint32_t *lists;
    uint32_t list_words, list_room;
    bool borrowed; /* the tables and lists are parts of a read-only image */
};

static inline bool ppm_uses(const Ppm *ppm, uint32_t order) {
    return order <= PPM_MAX_ORDER && ppm->settings.orders >> order & 1;
}

static inline History history_after(History history, uint8_t symbol) {
    return history << 8 | symbol;
}

/* Masks a history down to its context of `order` symbols. */
static inline History context_mask(uint32_t order) {
    return order < 8 ? ((History)1 << 8 * order) - 1 : ~(History)0;
}

static inline uint32_t history_hash(History context) {
    uint64_t hash = context * 0x9E3779B97F4A7C15u;
    return (uint32_t)((hash ^ hash >> 32) * 0xD6E8FEB86659FD93u >> 32);
}

static inline uint32_t ppm_home(const PpmTable *table, History context) {
    return (uint32_t)((uint64_t)history_hash(context) * table->capacity >> 32);
}

/* The context's slot, or else the free one where it would go; NULL only in a damaged table. */
static inline PpmSlot *ppm_probe(const PpmTable *table, History context) {
    uint32_t at = ppm_home(table, context);
    for (uint32_t left = table->capacity; left; left--) {
        PpmSlot *slot = &table->slots[at];
        if ((slot->context == context) | !slot->total) return slot;
        if (++at == table->capacity) at = 0;
    }
    return NULL;
}

static inline uint32_t ppm_list_words(uint32_t room) {
    return 1 + (room + 3) / 4 + room + (room > PPM_SHORT_LIST ? 64 : 0);
}

/* The probability of `symbol` after `history`, of which the last `length` symbols are real. The
 * model does not adapt. For a whole text `ppm_score` is faster. */
double ppm_probability(const Ppm *ppm, History history, uint32_t length, uint8_t symbol);

bool ppm_settings_valid(const PpmSettings *settings);

/* Makes a borrowed model changeable. The two calls after it need that, and a used order. */
Status ppm_own(Ppm *ppm);
Status ppm_increase(Ppm *ppm, uint32_t order, History context, uint8_t symbol, uint32_t count);
void ppm_decrease(Ppm *ppm, uint32_t order, History context, uint8_t symbol, uint32_t count);

/* Gives a slot that has `distinct` symbols one that is new to it. */
Status ppm_append(Ppm *ppm, PpmSlot *slot, uint32_t distinct, uint8_t symbol, uint32_t count);

/* Grows a table until it has room for `contexts` in all. */
Status ppm_reserve(PpmTable *table, uint64_t contexts);
void ppm_vacate(PpmTable *table, PpmSlot *slot);
