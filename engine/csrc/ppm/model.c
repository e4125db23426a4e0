/* A model's life: made, copied, stored as an image and opened from one. */
#include <stdlib.h>
#include <string.h>

#include "memory.h"
#include "ppm/model.h"

/* An image is this header, then each order's slots, then the lists. */
typedef struct {
    PpmSettings settings;
    uint32_t capacities[PPM_MAX_ORDER + 1], list_words;
    uint32_t padding[2];
} Header;
_Static_assert(sizeof(Header) == PPM_HEADER_BYTES, "stored models depend on it");

bool ppm_settings_valid(const PpmSettings *settings) {
    return settings->orders & 1 && settings->orders >> PPM_MAX_ORDER <= 1 &&
           settings->alphabet_size >= 2 && settings->alphabet_size <= 256;
}

static void release(Ppm *ppm) {
    if (ppm->borrowed) return;
    for (uint32_t order = 0; order <= PPM_MAX_ORDER; order++) large_free(ppm->tables[order].slots);
    large_free(ppm->lists);
}

void ppm_free(Ppm *ppm) {
    if (ppm) release(ppm);
    free(ppm);
}

void ppm_settings(const Ppm *ppm, PpmSettings *settings) { *settings = ppm->settings; }

Status ppm_create(const PpmSettings *settings, Ppm **out) {
    if (!ppm_settings_valid(settings)) return STATUS_CORRUPT;
    Ppm *ppm = calloc(1, sizeof *ppm);
    if (!ppm) return STATUS_NO_MEMORY;
    ppm->settings = *settings;
    Status status = STATUS_OK;
    for (uint32_t order = 0; order <= PPM_MAX_ORDER && !status; order++)
        if (ppm_uses(ppm, order)) status = ppm_reserve(&ppm->tables[order], 1);
    if (status) ppm_free(ppm);
    else *out = ppm;
    return status;
}

static void *duplicate(const void *items, size_t count, size_t size) {
    void *copy = large_alloc(count + 1, size);
    return copy && count ? memcpy(copy, items, count * size) : copy;
}

Status ppm_own(Ppm *ppm) {
    if (!ppm->borrowed) return STATUS_OK;
    Ppm own = {.settings = ppm->settings, .list_words = ppm->list_words};
    own.list_room = own.list_words;
    bool complete = (own.lists = duplicate(ppm->lists, own.list_words, sizeof *own.lists));
    for (uint32_t order = 0; order <= PPM_MAX_ORDER && complete; order++) {
        PpmTable *table = &own.tables[order];
        table->capacity = ppm->tables[order].capacity;
        table->slots = duplicate(ppm->tables[order].slots, table->capacity, sizeof(PpmSlot));
        complete = table->slots;
        for (uint32_t at = 0; complete && at < table->capacity; at++)
            table->used += !!table->slots[at].total;
    }
    if (complete) *ppm = own;
    else release(&own);
    return complete ? STATUS_OK : STATUS_NO_MEMORY;
}

static Status borrow(Ppm view, Ppm **out) {
    if (!(*out = malloc(sizeof **out))) return STATUS_NO_MEMORY;
    view.borrowed = true;
    **out = view;
    return STATUS_OK;
}

Status ppm_copy(const Ppm *ppm, Ppm **out) {
    Status status = borrow(*ppm, out);
    if (!status && (status = ppm_own(*out))) ppm_free(*out);
    return status;
}

void ppm_image_header(const Ppm *ppm, uint8_t *bytes) {
    Header header = {.settings = ppm->settings, .list_words = ppm->list_words};
    for (uint32_t order = 0; order <= PPM_MAX_ORDER; order++)
        header.capacities[order] = ppm->tables[order].capacity;
    memcpy(bytes, &header, sizeof header);
}

const void *ppm_image_part(const Ppm *ppm, uint32_t part, uint64_t *size) {
    if (part > PPM_MAX_ORDER) {
        *size = ppm->list_words * sizeof *ppm->lists;
        return ppm->lists;
    }
    *size = ppm->tables[part].capacity * sizeof(PpmSlot);
    return ppm->tables[part].slots;
}

Status ppm_open(const uint8_t *image, size_t size, Ppm **out) {
    if (size < sizeof(Header) || (uintptr_t)image % 8) return STATUS_CORRUPT;
    const Header *header = (const Header *)image;
    Ppm view = {.settings = header->settings, .list_words = header->list_words};
    if (!ppm_settings_valid(&view.settings) || view.list_words >= PPM_SINGLE) return STATUS_CORRUPT;
    size_t at = sizeof *header;
    for (uint32_t order = 0; order <= PPM_MAX_ORDER; order++) {
        uint32_t capacity = header->capacities[order];
        if (ppm_uses(&view, order) != !!capacity || capacity > (size - at) / sizeof(PpmSlot))
            return STATUS_CORRUPT;
        view.tables[order] = (PpmTable){(PpmSlot *)(image + at), capacity, 0};
        at += capacity * sizeof(PpmSlot);
    }
    view.lists = (uint32_t *)(image + at);
    return size - at == view.list_words * sizeof *view.lists ? borrow(view, out) : STATUS_CORRUPT;
}
