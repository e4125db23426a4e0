#include "cers/estimator.h"

#include <stdlib.h>

#include "mixture.h"

static Term following(Term term, double factor) {
    return (Term){log2(factor), term.preceding + term.log};
}

bool estimator_init(Estimator *estimator, uint32_t alphabet) {
    Term *unseen = estimator->unseen = malloc((alphabet + 1) * sizeof *unseen);
    if (!unseen) return false;
    /* A total of 1 leaves the numerators of Eq. 3.6. */
    unseen[0] = following((Term){0, 0}, escape_d(0, 0, 0, alphabet));
    for (uint32_t m = 1; m <= alphabet; m++)
        unseen[m] = following(unseen[m - 1], m < alphabet ? escape_d(0, 1, m, alphabet) : 1);
    estimator->seen[0] = estimator->total[0] = (Term){0, 0};
    for (uint32_t n = 1; n < TABULATED_COUNTS; n++) {
        estimator->seen[n] = following(estimator->seen[n - 1], escape_d(n, 1, 1, alphabet));
        estimator->total[n] = following(estimator->total[n - 1], n);
    }
    return true;
}

/* Stirling's series; `lgamma` is slower and writes to a global. */
Term large_term(double x) {
    double log_x = log2(x);
    return (Term){log_x, (x - 0.5) * log_x + (1 / (12 * x) - x) * M_LOG2E + 0.5 * log2(2 * M_PI)};
}
