/* A tree's life: made, grown, stored as its settings and nodes, and opened again. */
#include "ctw/tree.h"

#include <stdlib.h>
#include <string.h>

#include "memory.h"

static void place(Ctw *ctw, const CtwNode *node) {
    if (!node->tag) return;
    CtwNode *at = ctw_probe(ctw, node->context, node->tag);
    ctw->used += !at->tag;
    *at = *node;
}

Status ctw_reserve(Ctw *ctw, size_t extra) {
    size_t needed = ctw->used + extra;
    if (needed * 4 <= ctw->capacity * 3) return STATUS_OK;
    if (needed > INT32_MAX / 2) return STATUS_TOO_LARGE;
    Ctw grown = {ctw->settings, large_alloc(needed * 5 / 2, sizeof(CtwNode)), needed * 5 / 2, 0};
    if (!grown.nodes) return STATUS_NO_MEMORY;
    for (size_t at = 0; at < ctw->capacity; at++) place(&grown, &ctw->nodes[at]);
    large_free(ctw->nodes);
    *ctw = grown;
    return STATUS_OK;
}

void ctw_free(Ctw *ctw) {
    if (ctw) large_free(ctw->nodes);
    free(ctw);
}

static Status create(CtwSettings settings, size_t room, Ctw **out) {
    if (settings.order > PPM_MAX_ORDER || settings.alphabet_size - 2 > 254 ||
        !(settings.alpha > 0 && settings.alpha < 1))
        return STATUS_CORRUPT;
    if (!(*out = calloc(1, sizeof **out))) return STATUS_NO_MEMORY;
    (*out)->settings = settings;
    Status status = ctw_reserve(*out, room + 1);
    if (status) ctw_free(*out);
    return status;
}

Status ctw_create(const CtwSettings *settings, Ctw **out) { return create(*settings, 0, out); }

uint32_t ctw_alphabet_size(const Ctw *ctw) { return ctw->settings.alphabet_size; }

size_t ctw_image_size(const Ctw *ctw) {
    size_t size = sizeof ctw->settings;
    for (size_t at = 0; at < ctw->capacity; at++)
        if (ctw->nodes[at].total) size += sizeof(CtwNode);
    return size;
}

void ctw_store(const Ctw *ctw, uint8_t *image) {
    memcpy(image, &ctw->settings, sizeof ctw->settings);
    image += sizeof ctw->settings;
    for (size_t at = 0; at < ctw->capacity; at++) {
        if (!ctw->nodes[at].total) continue;
        memcpy(image, &ctw->nodes[at], sizeof(CtwNode));
        image += sizeof(CtwNode);
    }
}

Status ctw_open(const uint8_t *image, size_t size, Ctw **out) {
    CtwSettings settings;
    if (size < sizeof settings || (size - sizeof settings) % sizeof(CtwNode)) return STATUS_CORRUPT;
    memcpy(&settings, image, sizeof settings);
    Status status = create(settings, size / sizeof(CtwNode), out);
    for (size_t at = sizeof settings; at < size && !status; at += sizeof(CtwNode)) {
        CtwNode node;
        memcpy(&node, image + at, sizeof node);
        place(*out, &node);
    }
    return status;
}
