#include <stdbool.h>

#include "api/text.h"

enum { DIGIT = 26, SPACE = 27, LONGEST_RUN = 30 };

static inline bool is_blank(uint32_t point) {
    return point == ' ' || (point >= '\t' && point <= '\r') || point == 0xA0 || point == 0x3000;
}

static inline uint16_t symbol_of(uint32_t point) {
    uint32_t letter = (point | 0x20) - 'a';
    return (uint16_t)(letter < 26 ? letter : point - '0' < 10 ? DIGIT : SPACE);
}

static int64_t normalise(const uint32_t *points, int64_t start, int64_t end, uint16_t *symbols,
                         int64_t *origins) {
    int64_t count = 0;
    uint16_t previous = SPACE;
    for (int64_t run = start, at = start; run < end; run = ++at) {
        while (at < end && !is_blank(points[at])) at++;
        if (at - run > LONGEST_RUN) continue;
        for (int64_t i = run; i <= at && i < end; i++) {
            uint16_t symbol = symbols[count] = symbol_of(points[i]);
            if (origins) origins[count] = i;
            count += symbol != SPACE || previous != SPACE;
            previous = symbol;
        }
    }
    return count - (count && previous == SPACE);
}

void text_to_28_symbols(const uint32_t *points, const int64_t *starts, size_t texts,
                        uint16_t *symbols, int64_t *symbol_starts, int64_t *origins) {
    int64_t count = symbol_starts[0] = 0;
    for (size_t t = 0; t < texts; t++) {
        int64_t *from = origins ? origins + count : NULL;
        count += normalise(points, starts[t], starts[t + 1], symbols + count, from);
        symbol_starts[t + 1] = count;
    }
}

int text_find_unknown(const Character *characters, const uint32_t *points, size_t length,
                      uint8_t *unknown) {
    int found = 0;
    for (size_t i = 0; i < length; i++)
        if (characters[points[i]].kind == KIND_UNKNOWN) found = unknown[points[i]] = 1;
    return found;
}
