/* A context tree kept in one hash table, which holds both contexts and their symbols' counts. */
#pragma once
#include "api/ctw.h"
#include "ppm/model.h"

typedef struct {
    History context;
    uint16_t tag; /* 0 if free; else the depth, whether the text starts there, and any symbol */
    uint16_t distinct;
    uint32_t total;
    double balance; /* the context's log estimate less its children's log mixtures */
} CtwNode;

struct Ctw {
    CtwSettings settings;
    CtwNode *nodes;
    size_t capacity, used; /* at most three quarters is used, so every probe ends */
};

static inline size_t ctw_home(const Ctw *ctw, History context, uint16_t tag) {
    uint64_t hash = history_hash(context + tag * 0x632BE59BD9B4E019u);
    return (size_t)(hash * ctw->capacity >> 32);
}

/* The node, or else the free place where it would go. */
static inline CtwNode *ctw_probe(const Ctw *ctw, History context, uint16_t tag) {
    for (size_t at = ctw_home(ctw, context, tag);; at = at + 1 < ctw->capacity ? at + 1 : 0) {
        CtwNode *node = &ctw->nodes[at];
        if (!node->tag || (node->tag == tag && node->context == context)) return node;
    }
}

/* Makes room for `extra` more nodes. */
Status ctw_reserve(Ctw *ctw, size_t extra);
