#include "stress/search.h"

#include <string.h>

static void offer(Beam *beam, Path path) {
    if (beam->count == beam->width && !(path.bits < beam->paths[beam->count - 1].bits)) return;
    uint32_t i = beam->count < beam->width ? beam->count++ : beam->count - 1;
    for (; i && path.bits < beam->paths[i - 1].bits; i--) beam->paths[i] = beam->paths[i - 1];
    beam->paths[i] = path;
}

void search_networks(const Word *word, Outputs *outputs, Beam *found) {
    Beam open = {.width = 3, .count = 1}; /* paths that still lack their last stress */
    for (uint32_t s = 0; s < word->syllables; s++) {
        Path paths[3];
        uint32_t count = open.count, at = word->nuclei[s];
        memcpy(paths, open.paths, sizeof paths);
        for (uint32_t mark = 1; mark <= word->model->marks; mark++) {
            if (!takes_mark(word, at, mark)) continue;
            double last = stress_score(word, outputs[s], true, mark) * BITS_PER_NAT;
            double earlier = stress_score(word, outputs[s], false, mark) * BITS_PER_NAT;
            for (const Path *path = paths; path < paths + count; path++) {
                Stressing longer = with_stress(path->stressing, at, mark);
                offer(found, (Path){.stressing = longer, .bits = path->bits - last});
                if (longer.count < STRESS_MOST_STRESSES)
                    offer(&open, (Path){.stressing = longer, .bits = path->bits - earlier});
            }
        }
    }
}

static void extend(const StressCoder *coder, const Word *word, Path path, uint32_t mark,
                   Beam *into) {
    uint32_t at = place_of(coder, word, path.reading.step);
    if (mark) path.stressing = with_stress(path.stressing, at, mark);
    path.bits += stress_read(coder, word, &path.reading, mark);
    offer(into, path);
}

/* Tries every mark on the stresses of `places` or, without it, one mark on every syllable. */
static Beam sweep(const StressCoder *coder, const Word *word, const Stressing *places) {
    Beam beam = {.width = WIDEST_BEAM, .count = 1};
    for (uint32_t step = 0; step < word->length; step++) {
        uint32_t at = place_of(coder, word, step);
        bool is_open = places ? mark_at(places, at) != 0
                              : memchr(word->nuclei, (int)at, word->syllables) != NULL;
        Beam next = {.width = WIDEST_BEAM};
        for (const Path *path = beam.paths; path < beam.paths + beam.count; path++) {
            if (!places || !is_open) extend(coder, word, *path, 0, &next);
            if (!is_open || path->stressing.count == STRESS_MOST_STRESSES) continue;
            for (uint32_t mark = 1; mark <= word->model->marks; mark++) {
                if (!takes_mark(word, at, mark)) continue;
                extend(coder, word, *path, mark, &next);
                if (!places) break;
            }
        }
        beam = next;
    }
    return beam;
}

static bool holds(const Beam *beam, const Stressing *stressing) {
    for (uint32_t i = 0; i < beam->count; i++)
        if (!memcmp(&beam->paths[i].stressing, stressing, sizeof *stressing)) return true;
    return false;
}

/* One of the two steps. Each direction proposes, and all directions together decide. */
static Beam settle(const Word *word, const Stressing *places, uint32_t width) {
    const StressCoder *coders = word->model->coders, *end = coders + word->model->coder_count;
    Beam best = {.width = width};
    for (const StressCoder *proposer = coders; proposer < end; proposer++) {
        if (!proposer->settings.typed != !places) continue;
        Beam beam = sweep(proposer, word, places);
        for (Path *path = beam.paths; path < beam.paths + beam.count; path++) {
            if (!path->stressing.count || holds(&best, &path->stressing)) continue;
            path->bits += stress_read(proposer, word, &path->reading, 0);
            for (const StressCoder *coder = coders; coder < end; coder++)
                if (coder != proposer && !coder->settings.typed == !places)
                    path->bits += stress_code(coder, word, &path->stressing, NULL);
            offer(&best, *path);
        }
    }
    return best;
}

void search_coders(const Word *word, Beam *found) {
    Beam positions = settle(word, NULL, 4);
    for (const Path *position = positions.paths; position < positions.paths + positions.count;
         position++) {
        if (word->model->marks == 1) {
            offer(found, *position);
            continue;
        }
        Beam marked = settle(word, &position->stressing, 3);
        for (uint32_t i = 0; i < marked.count; i++) {
            Path path = marked.paths[i];
            path.bits = position->bits + (path.bits - marked.paths[0].bits);
            offer(found, path);
        }
    }
}
