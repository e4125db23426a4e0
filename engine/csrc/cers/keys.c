#include "cers/keys.h"

#include "memory.h"
#include "stop.h"

enum { BATCH = 64, FIRST_TABLE_BITS = 10, DIGIT_BITS = 10, DIGITS = 1 << DIGIT_BITS };

/* Open addressing, at most half full. 0 marks a free slot. */
typedef struct {
    Key *slots;
    unsigned bits;
    size_t count;
} KeySet;

static inline size_t home(const KeySet *set, Key key) {
    uint64_t folded = (uint64_t)(key >> SERIAL_BITS) + (uint64_t)(key >> 96) * 0xD6E8FEB86659FD93u;
    return (size_t)(folded * 0x9E3779B97F4A7C15u >> (64 - set->bits));
}

static inline Key *find(const KeySet *set, Key key) {
    size_t at = home(set, key), mask = ((size_t)1 << set->bits) - 1;
    while (set->slots[at] && (set->slots[at] ^ key) >> SERIAL_BITS) at = (at + 1) & mask;
    return &set->slots[at];
}

static bool make_room(KeySet *set) {
    size_t size = (size_t)1 << set->bits;
    if (set->count + BATCH <= size / 2) return true;
    KeySet larger = {large_alloc(2 * size, sizeof(Key)), set->bits + 1, set->count};
    if (!larger.slots) return false;
    for (size_t i = 0; i < size; i++)
        if (set->slots[i]) *find(&larger, set->slots[i]) = set->slots[i];
    large_free(set->slots);
    *set = larger;
    return true;
}

/* Writes the serial number of the gram at each symbol of a piece. */
static Status number_piece(KeySet *set, const CersSettings *settings, const uint16_t *symbols,
                           size_t length, uint32_t *serials, const StopFlag *stop) {
    unsigned bits = symbol_bits(settings);
    Key context = 0, batch[BATCH];
    for (size_t done = 0; done < length; done += BATCH) {
        if (stop_requested(stop)) return STATUS_CANCELLED;
        if (!make_room(set)) return STATUS_NO_MEMORY;
        size_t count = length - done < BATCH ? length - done : BATCH;
        for (size_t i = 0; i < count; i++) {
            Key symbol = symbols[done + i] + 1u;
            batch[i] = (context << bits | symbol) << SERIAL_BITS;
            context = (context | symbol << settings->order * bits) >> bits;
            __builtin_prefetch(&set->slots[home(set, batch[i])]);
        }
        for (size_t i = 0; i < count; i++) {
            Key *slot = find(set, batch[i]);
            if (!*slot) *slot = batch[i] | set->count++;
            serials[done + i] = (uint32_t)*slot;
        }
    }
    return STATUS_OK;
}

/* A radix sort between the two halves of the table. Returns the half that holds the result. */
static Key *sort(KeySet *set, unsigned key_bits) {
    Key *from = set->slots, *to = from + set->count;
    for (size_t i = 0, kept = 0; kept < set->count; i++)
        if (from[i]) from[kept++] = from[i];
    for (unsigned shift = SERIAL_BITS; shift < SERIAL_BITS + key_bits; shift += DIGIT_BITS) {
        size_t starts[DIGITS + 1] = {0};
        for (size_t i = 0; i < set->count; i++) starts[(size_t)(from[i] >> shift) % DIGITS + 1]++;
        for (size_t digit = 0; digit < DIGITS; digit++) starts[digit + 1] += starts[digit];
        for (size_t i = 0; i < set->count; i++)
            to[starts[(size_t)(from[i] >> shift) % DIGITS]++] = from[i];
        Key *sorted = to;
        to = from;
        from = sorted;
    }
    return from;
}

/* Leaves the sorted keys at the front of the table, and turns serial numbers into ranks. */
static Status rank(KeySet *set, const CersSettings *settings, uint32_t *leaves, size_t length) {
    uint32_t *ranks = large_alloc(set->count, sizeof *ranks);
    if (!ranks) return STATUS_NO_MEMORY;
    const Key *sorted = sort(set, (settings->order + 1) * symbol_bits(settings));
    for (size_t i = 0; i < set->count; i++) {
        ranks[(uint32_t)sorted[i]] = (uint32_t)i;
        set->slots[i] = sorted[i];
    }
    for (size_t i = 0; i < length; i++) leaves[i] = ranks[leaves[i]];
    large_free(ranks);
    return STATUS_OK;
}

Status sorted_keys(Cers *model, const uint16_t *symbols, size_t piece_count, const StopFlag *stop,
                   Key **keys, size_t *count) {
    const int64_t *starts = model->piece_starts;
    KeySet set = {large_alloc(1 << FIRST_TABLE_BITS, sizeof(Key)), FIRST_TABLE_BITS, 0};
    Status status = set.slots ? STATUS_OK : STATUS_NO_MEMORY;
    for (size_t p = 0; p < piece_count && !status; p++)
        status = number_piece(&set, &model->settings, symbols + starts[p],
                              (size_t)(starts[p + 1] - starts[p]), model->leaves + starts[p], stop);
    if (!status) status = rank(&set, &model->settings, model->leaves, (size_t)starts[piece_count]);
    *keys = set.slots;
    *count = set.count;
    return status;
}
