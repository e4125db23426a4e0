/* Code lengths of many texts under several models. */
#include <math.h>
#include <stdlib.h>

#include "ppm/coder.h"
#include "stop.h"

struct PpmPanel {
    size_t count, room;
    uint32_t top_order;
    const Ppm *models[];
};

Status ppm_panel_create(size_t room, PpmPanel **out) {
    if (!(*out = calloc(1, sizeof **out + room * sizeof(Ppm *)))) return STATUS_NO_MEMORY;
    (*out)->room = room;
    return STATUS_OK;
}

Status ppm_panel_add(PpmPanel *panel, const Ppm *ppm) {
    if (panel->count == panel->room) return STATUS_TOO_LARGE;
    panel->models[panel->count++] = ppm;
    while (ppm->settings.orders >> panel->top_order > 1) panel->top_order++;
    return STATUS_OK;
}

void ppm_panel_free(PpmPanel *panel) { free(panel); }

/* A logarithm costs more than coding a symbol, so probabilities are multiplied for as long as the
 * product is safe. No probability is below 2^-320. */
static double total_bits(const double *probabilities, uint32_t length) {
    double bits = 0, product = 1;
    for (uint32_t i = 0; i < length; i++) {
        product *= probabilities[i];
        if (product < 0x1p-600) {
            bits -= log2(product);
            product = 1;
        }
    }
    return bits - log2(product);
}

Status ppm_score(const PpmPanel *panel, const uint8_t *texts, const uint64_t *ends, size_t count,
                 int32_t adaptive, double *totals, double *bits, const StopFlag *stop) {
    size_t longest = 0;
    for (size_t t = 0, start = 0; t < count; start = ends[t++])
        if (ends[t] - start > longest) longest = ends[t] - start;
    Coder coder;
    Status status = coder_init(&coder, longest, panel->top_order, adaptive);
    if (status) return status;
    for (size_t t = 0, start = 0; t < count && !status; start = ends[t++]) {
        coder_set_text(&coder, texts + start, (uint32_t)(ends[t] - start));
        for (size_t m = 0; m < panel->count; m++) {
            const Ppm *ppm = panel->models[m];
            (ppm->settings.exclusion ? code_with_exclusion : code_without_exclusion)(&coder, ppm);
            if (totals)
                totals[t * panel->count + m] = total_bits(coder.probabilities, coder.length);
            for (uint32_t i = 0; bits && i < coder.length; i++)
                bits[m * ends[count - 1] + start + i] = 0 - log2(coder.probabilities[i]);
        }
        if (stop_requested(stop)) status = STATUS_CANCELLED;
    }
    coder_release(&coder);
    return status;
}
