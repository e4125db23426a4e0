/* The part of coding that depends on the text alone. */
#include <stdlib.h>

#include "ppm/coder.h"

static void *take(uint8_t **memory, size_t size) {
    *memory += size;
    return *memory - size;
}

Status coder_init(Coder *coder, size_t longest, uint32_t top_order, bool adaptive) {
    if (longest > INT32_MAX) return STATUS_TOO_LARGE;
    size_t room = longest + 1, sorts = adaptive ? top_order + 1 : 1;
    size_t each = sizeof(History) + sizeof(Excluded) + sizeof(double) + (sorts + 2) * 4 + 3 +
                  adaptive * sorts * sizeof(Earlier);
    uint8_t *memory = malloc(room * each);
    if (!memory) return STATUS_NO_MEMORY;
    *coder = (Coder){.adaptive = adaptive, .memory = memory};
    coder->histories = take(&memory, room * sizeof(History));
    coder->excluded = take(&memory, room * sizeof(Excluded));
    coder->probabilities = take(&memory, room * sizeof(double));
    coder->visits = take(&memory, room * 4);
    for (size_t order = 0; order < sorts; order++) coder->sorted[order] = take(&memory, room * 4);
    for (size_t order = 0; adaptive && order < sorts; order++)
        coder->earlier[order] = take(&memory, room * sizeof(Earlier));
    coder->novel_counts = take(&memory, room * 4);
    coder->pending = take(&memory, room);
    coder->novel[0] = take(&memory, room);
    coder->novel[1] = take(&memory, room);
    for (uint32_t i = 0; i < longest; i++) coder->sorted[0][i] = i;
    return STATUS_OK;
}

void coder_release(Coder *coder) { free(coder->memory); }

/* A stable counting sort of the order below, on the one symbol that this order adds. `tally`
 * counts the symbols that can stand there. */
static void sort_order(Coder *coder, uint32_t order, const uint32_t *tally) {
    uint32_t next[256], *sorted = coder->sorted[order];
    const uint32_t *shorter = coder->sorted[order - 1];
    const uint8_t *text = coder->text;
    for (uint32_t symbol = 0, start = 0; symbol < 256; start += tally[symbol++])
        next[symbol] = start;
    for (uint32_t j = 0, count = coder->length - order + 1; j < count; j++) {
        uint32_t i = shorter[j];
        if (i >= order) sorted[next[text[i - order]]++] = i;
    }
}

void coder_set_text(Coder *coder, const uint8_t *text, uint32_t length) {
    coder->text = text;
    coder->length = length;
    coder->counted = 0;
    uint32_t tally[256] = {0};
    History history = 0;
    for (uint32_t i = 0; i < length; i++) {
        coder->histories[i] = history;
        history = history_after(history, text[i]);
        tally[text[i]]++;
    }
    for (uint32_t order = 1; order <= PPM_MAX_ORDER && order < length; order++) {
        if (!coder->sorted[order]) break;
        tally[text[length - order]]--;
        sort_order(coder, order, tally);
    }
}

const Earlier *coder_earlier(Coder *coder, uint32_t order) {
    Earlier *earlier = coder->earlier[order];
    if (coder->counted >> order & 1) return earlier;
    coder->counted |= 1u << order;
    const uint32_t *sorted = coder->sorted[order];
    uint32_t counts[256] = {0}, counted_in[256] = {0}, start = 0;
    History mask = context_mask(order), last = 0;
    for (uint32_t place = 0, places = coder->length - order; place < places; place++) {
        uint32_t i = sorted[place];
        uint8_t symbol = coder->text[i];
        History context = coder->histories[i] & mask;
        start += (place - start) & -(uint32_t)(context != last);
        uint32_t count = counts[symbol] & -(uint32_t)(counted_in[symbol] == start);
        earlier[i] = (Earlier){place - start, count, start};
        counts[symbol] = count + 1;
        counted_in[symbol] = start;
        last = context;
    }
    return earlier;
}
