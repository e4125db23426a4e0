/* Beam searches for the stressings worth judging. Their cost grows with a word's length alone. */
#pragma once
#include "stress/coder.h"
#include "stress/network.h"

#define WIDEST_BEAM 16

typedef struct {
    Stressing stressing;
    double bits;
    Reading reading;
} Path;

/* The cheapest paths so far, cheapest first. */
typedef struct {
    uint32_t width, count;
    Path paths[WIDEST_BEAM];
} Beam;

/* By the networks' summed outputs for each syllable. */
void search_networks(const Word *word, Outputs *outputs, Beam *found);

/* As the thesis does: the position by the untyped coders, then the marks by the typed ones. */
void search_coders(const Word *word, Beam *found);
