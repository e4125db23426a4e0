#include "stress/model.h"

#include <stdlib.h>
#include <string.h>

Status stress_create(const uint8_t *kinds, const uint8_t *stressed, uint32_t marks,
                     StressModel **out) {
    if (marks > STRESS_MOST_MARKS) return STATUS_TOO_LARGE;
    StressModel *model = *out = calloc(1, sizeof *model);
    if (!model) return STATUS_NO_MEMORY;
    model->kinds = kinds;
    model->stressed = (const uint8_t(*)[STRESS_MOST_MARKS + 1]) stressed;
    model->marks = marks;
    return STATUS_OK;
}

void stress_free(StressModel *model) { free(model); }

static bool is_full(const StressModel *model) {
    return model->network_count + model->coder_count == STRESS_MOST_JUDGES;
}

Status stress_add_network(StressModel *model, const StressTemplate *templates, uint32_t features,
                          uint32_t units, float *weights, size_t size) {
    uint32_t outputs = 2 * (model->marks + 1);
    if (is_full(model) || features > STRESS_MOST_FEATURES || units > STRESS_MOST_UNITS ||
        units % 8 || size > UINT32_MAX || size <= (size_t)(outputs + 1) * units + outputs)
        return STATUS_CORRUPT;
    for (uint32_t i = 0; i < 3 * features; i++)
        if (templates[i / 3].views[i % 3] >= STRESS_VIEWS) return STATUS_CORRUPT;
    uint32_t table_size = (uint32_t)size - outputs * units;
    uint32_t rows = units ? table_size / units : table_size - outputs;
    model->networks[model->network_count++] =
        (Network){templates, features, units, outputs, rows, weights, weights + table_size};
    return STATUS_OK;
}

Status stress_add_coder(StressModel *model, const StressCoderSettings *settings, Ppm *first,
                        Ppm *second, Ppm *later) {
    if (is_full(model)) return STATUS_CORRUPT;
    model->coders[model->coder_count++] = (StressCoder){*settings, {first, second, later}};
    return STATUS_OK;
}

/* A consonant such as r makes a syllable where no vowel is beside it, except at a word's end. */
static bool is_nucleus(const uint8_t *kinds, const uint8_t *letters, uint32_t length, uint32_t at) {
    if (kinds[letters[at]] != STRESS_SYLLABIC) return kinds[letters[at]] == STRESS_VOWEL;
    return at + 1 < length && kinds[letters[at + 1]] != STRESS_VOWEL &&
           (!at || kinds[letters[at - 1]] != STRESS_VOWEL);
}

Word word_of(const StressModel *model, const uint8_t *letters, uint32_t length) {
    Word word = {.model = model, .letters = letters};
    word.length = length < STRESS_LONGEST_WORD ? length : STRESS_LONGEST_WORD;
    for (uint32_t at = 0; at < word.length; at++)
        if (is_nucleus(model->kinds, letters, word.length, at))
            word.nuclei[word.syllables++] = (uint8_t)at;
    return word;
}

void stress_syllables(const StressModel *model, const uint8_t *letters, const uint64_t *ends,
                      size_t count, uint8_t *flags) {
    if (count) memset(flags, 0, ends[count - 1]);
    for (size_t index = 0; index < count; index++) {
        Word word = word_in(model, letters, ends, index);
        for (uint32_t s = 0; s < word.syllables; s++)
            flags[word.letters - letters + word.nuclei[s]] = 1;
    }
}
