#include "api/text.h"

void text_postings(const int32_t *terms, const int64_t *term_starts, size_t texts, int64_t *cursors,
                   int32_t *postings) {
    for (size_t t = 0; t < texts; t++)
        for (int64_t i = term_starts[t]; i < term_starts[t + 1]; i++)
            postings[cursors[terms[i]]++] = (int32_t)t;
}
