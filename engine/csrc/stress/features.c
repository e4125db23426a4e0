#include "stress/network.h"

/* Up to eight of `length` items, starting at `from` and moving by `step`. */
static uint64_t gather(const uint8_t *items, uint32_t length, int from, int step) {
    uint64_t view = 0;
    for (int i = 0; i < 8 && (uint32_t)from < length; i++, from += step)
        view |= (uint64_t)items[from] << 8 * i;
    return view;
}

static void look(const Word *word, uint32_t syllable, uint64_t *views) {
    uint8_t kinds[STRESS_LONGEST_WORD], vowels[STRESS_LONGEST_WORD];
    uint32_t length = word->length;
    int at = word->nuclei[syllable];
    for (uint32_t i = at > 8 ? (uint32_t)at - 8 : 0; i < length && i < (uint32_t)at + 8; i++)
        kinds[i] = word->model->kinds[word->letters[i]];
    for (uint32_t s = syllable > 8 ? syllable - 8 : 0; s < word->syllables && s < syllable + 8; s++)
        vowels[s] = word->letters[word->nuclei[s]];
    views[STRESS_BEFORE] = gather(word->letters, length, at - 1, -1);
    views[STRESS_FROM] = gather(word->letters, length, at, 1);
    views[STRESS_START] = gather(word->letters, length, 0, 1);
    views[STRESS_END] = gather(word->letters, length, (int)length - 1, -1);
    views[STRESS_KINDS_BEFORE] = gather(kinds, length, at - 1, -1);
    views[STRESS_KINDS_FROM] = gather(kinds, length, at, 1);
    views[STRESS_VOWELS_BEFORE] = gather(vowels, word->syllables, (int)syllable - 1, -1);
    views[STRESS_VOWELS_FROM] = gather(vowels, word->syllables, (int)syllable, 1);
    views[STRESS_COUNTS] = syllable | (word->syllables - 1 - syllable) << 8 | (uint32_t)at << 16 |
                           (length - 1 - (uint32_t)at) << 24;
}

void find_features(const Network *network, const Word *word, uint32_t syllable, Activation *into) {
    uint64_t views[STRESS_VIEWS];
    look(word, syllable, views);
    into->count = network->features;
    for (uint32_t f = 0; f < network->features; f++) {
        const StressTemplate *template = &network->templates[f];
        uint64_t hash = (f + 1) * 0xD6E8FEB86659FD93u;
        for (int part = 0; part < 3; part++) {
            hash ^= views[template->views[part]] & template->masks[part];
            hash = (hash ^ hash >> 32) * 0x9E3779B97F4A7C15u;
        }
        uint32_t row = (uint32_t)((hash >> 32) * network->rows >> 32);
        into->starts[f] = network->units ? row * network->units : row;
        __builtin_prefetch(network->table + into->starts[f]);
    }
}

uint64_t letters_seen(const StressTemplate *template, const Word *word, uint32_t at) {
    const int here = (int)at, last = (int)word->length - 1;
    const int from[] = {here - 1, here, 0, last, here - 1, here}, step[] = {-1, 1, 1, -1, -1, 1};
    uint64_t seen = 0;
    for (int part = 0; part < 3; part++) {
        uint64_t view = template->views[part];
        for (int i = 0; i < 8 && view <= STRESS_KINDS_FROM; i++) {
            uint32_t place = (uint32_t)(from[view] + i * step[view]);
            if (template->masks[part] >> 8 * i & 1 && place < word->length)
                seen |= (uint64_t)1 << place;
        }
    }
    return seen ? seen : (uint64_t)1 << at;
}
