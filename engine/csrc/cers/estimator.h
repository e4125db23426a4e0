/* Escape method D in closed form, so that a context changes in constant time however many symbols
 * arrive. With n symbols in the sample, m of them distinct, and s of symbol a:
 *
 *   log p(a)      = seen(s) - total(n), or unseen(m) - total(n) if s = 0        (Eq. 3.6)
 *   log p(sample) = sum of unseen(0 .. m-1) + sum over a of sum of seen(1 .. s-1)
 *                   - sum of total(1 .. n-1)                                    (Eq. 3.8) */
#pragma once
#include <math.h>
#include <stdbool.h>
#include <stdint.h>

enum { TABULATED_COUNTS = 4096 };

typedef struct {
    double log;       /* the term for this count */
    double preceding; /* the sum of the terms for all smaller counts */
} Term;

typedef struct {
    Term seen[TABULATED_COUNTS], total[TABULATED_COUNTS];
    Term *unseen; /* for 0 to `alphabet` distinct symbols; release with `free` */
} Estimator;

bool estimator_init(Estimator *estimator, uint32_t alphabet);

/* {log x, log Gamma(x)} for x past the tables. */
__attribute__((cold, const)) Term large_term(double x);

static inline Term seen_term(const Estimator *estimator, uint32_t count) {
    if (count < TABULATED_COUNTS) return estimator->seen[count];
    Term term = large_term(count - 0.5);
    term.preceding -= 0.5 * log2(M_PI); /* log Gamma(1/2) */
    return term;
}

static inline Term total_term(const Estimator *estimator, uint32_t total) {
    return total < TABULATED_COUNTS ? estimator->total[total] : large_term(total);
}
