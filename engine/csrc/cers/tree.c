/* Builds the levels of the tree from the sorted leaf keys, longest contexts first. */
#include "cers/keys.h"
#include "memory.h"

static bool level_init(Level *level, size_t most_grams, size_t most_contexts) {
    level->grams = large_alloc(most_grams, sizeof(Gram));
    level->contexts = large_alloc(most_contexts, sizeof(Context));
    return level->grams && level->contexts;
}

/* The index of the context with this key. Keys arrive in order, and are kept at the front of
 * `keys`, behind the place that the caller reads from. */
static uint32_t context_for(Level *level, Key *keys, Key key) {
    if (!level->context_count || keys[level->context_count - 1] != key)
        keys[level->context_count++] = key;
    return (uint32_t)level->context_count - 1;
}

static void fill_leaves(Level *level, Key *keys, size_t count, unsigned bits) {
    for (size_t i = 0; i < count; i++) {
        Key key = keys[i] >> SERIAL_BITS;
        level->grams[i].symbol = ((uint32_t)key & ((1u << bits) - 1)) - 1;
        level->grams[i].context = context_for(level, keys, key >> bits);
    }
    level->gram_count = count;
}

/* `latest` has room for each symbol's most recent gram. It may hold anything at first. */
static void fill_parents(Level *level, Level *children, Key *keys, unsigned bits,
                         uint32_t *latest) {
    for (size_t i = 0; i < children->context_count; i++)
        children->contexts[i].parent = context_for(level, keys, keys[i] >> bits);
    for (size_t i = 0; i < children->gram_count; i++) {
        Gram *child = &children->grams[i];
        uint32_t context = children->contexts[child->context].parent, at = latest[child->symbol];
        if (at >= level->gram_count || level->grams[at].context != context ||
            level->grams[at].symbol != child->symbol) {
            at = latest[child->symbol] = (uint32_t)level->gram_count++;
            level->grams[at] = (Gram){.context = context, .symbol = child->symbol};
        }
        child->parent = at;
    }
}

static bool fill_levels(Cers *model, Key *keys, size_t count, uint32_t *latest) {
    unsigned bits = symbol_bits(&model->settings);
    Level *level = &model->levels[model->settings.order];
    if (!level_init(level, count, count)) return false;
    fill_leaves(level, keys, count, bits);
    for (; level > &model->levels[model->settings.lowest_order]; level--) {
        if (!level_init(level - 1, level->gram_count, level->context_count)) return false;
        fill_parents(level - 1, level, keys, bits, latest);
    }
    return true;
}

Status grow_tree(Cers *model, const uint16_t *symbols, size_t piece_count, const StopFlag *stop) {
    const CersSettings *settings = &model->settings;
    if (settings->order > MAX_ORDER ||
        (settings->order + 1) * symbol_bits(settings) > KEY_BITS - SERIAL_BITS)
        return STATUS_TOO_LARGE;
    Key *keys;
    size_t count;
    Status status = sorted_keys(model, symbols, piece_count, stop, &keys, &count);
    uint32_t *latest = large_alloc(settings->alphabet, sizeof *latest);
    if (!status && !(latest && fill_levels(model, keys, count, latest))) status = STATUS_NO_MEMORY;
    large_free(latest);
    large_free(keys);
    return status;
}
