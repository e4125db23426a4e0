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

enum { WIDEST_GAP = 40, STEPS_PER_BIT = 8, GAP_STEPS = WIDEST_GAP * STEPS_PER_BIT };

/* The prior on context trees: a tree stops at a context with probability alpha, or splits. */
typedef struct {
    double log_stop, log_split;
    /* Taylor series of log(1 + 2^-gap) about the middle of each step, good to 1e-11. They take the
     * place of the two library calls that would otherwise be most of a model's arithmetic. */
    double series[GAP_STEPS + 1][6];
} Mixture;

static inline void mixture_init(Mixture *mixture, double alpha) {
    *mixture = (Mixture){.log_stop = log2(alpha), .log_split = log2(1 - alpha)};
    for (int step = 0; step < GAP_STEPS; step++) {
        double odds = exp2(-(step + 0.5) / STEPS_PER_BIT), p = odds / (1 + odds), v = p * (1 - p);
        double derivatives[6] = {log1p(odds),     p, v, v * (1 - 2 * p), v * (1 - 6 * v),
                                 v * (1 - 2 * p) * (1 - 12 * v)};
        double scale = M_LOG2E;
        for (int k = 0; k < 6; scale *= -M_LN2 / STEPS_PER_BIT / ++k)
            mixture->series[step][k] = derivatives[k] * scale;
    }
}

/* log(alpha * 2^own + (1 - alpha) * 2^below), by Eq. 3.15 and 4.10. `own` is the context's log
 * estimate and `below` the sum of its children's log mixtures. */
static inline double mixture_log(const Mixture *mixture, double own, double below) {
    double stop = mixture->log_stop + own, split = mixture->log_split + below;
    double larger = stop > split ? stop : split, steps = fabs(stop - split) * STEPS_PER_BIT;
    steps = steps < GAP_STEPS ? steps : GAP_STEPS;
    const double *c = mixture->series[(int)steps];
    double x = steps - (int)steps - 0.5, square = x * x;
    return larger + (c[0] + c[1] * x + square * (c[2] + c[3] * x + square * (c[4] + c[5] * x)));
}

/* The part of that mixture, from 0 to 1, that comes from the context's own estimate. */
static inline double mixture_share(const Mixture *mixture, double own, double below) {
    return exp2(mixture->log_stop + own - mixture_log(mixture, own, below));
}
