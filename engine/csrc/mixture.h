/* The estimator and the recursion that CTW and CERS share. Logarithms are to base 2, and equation
 * numbers are those of Bratko, "Text Mining Using Data Compression Models" (2012). */
#pragma once
#include <math.h>
#include <stdint.h>

/* Escape method D (Eq. 3.6): the probability of a symbol seen `count` times in a context that has
 * seen `total` symbols, `distinct` of them different, out of an alphabet of `size`. */
static inline double escape_d(double count, double total, double distinct, double size) {
    if (count > 0) return (count - 0.5) / total;
    if (total > 0) return 0.5 * distinct / (total * (size - distinct));
    return 1 / size;
}

/* The prior on context trees: a tree stops at a context with probability alpha, or splits. */
typedef struct {
    double log_stop, log_split;
} Mixture;

static inline void mixture_init(Mixture *mixture, double alpha) {
    mixture->log_stop = log2(alpha);
    mixture->log_split = log2(1 - alpha);
}

/* log(alpha * 2^own + (1 - alpha) * 2^below), by Eq. 3.15 and 4.10. `own` is the context's log
 * estimate and `below` the sum of its children's log mixtures. */
static inline double mixture_log(const Mixture *mixture, double own, double below) {
    double stop = mixture->log_stop + own, split = mixture->log_split + below;
    double larger = stop > split ? stop : split, gap = fabs(stop - split);
    return gap < 48 ? larger + log2(1 + exp2(-gap)) : larger;
}

/* The part of that mixture, from 0 to 1, that comes from the context's own estimate. */
static inline double mixture_share(const Mixture *mixture, double own, double below) {
    return exp2(mixture->log_stop + own - mixture_log(mixture, own, below));
}
