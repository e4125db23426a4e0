/* Online logistic regression on which 4-byte strings a text has, scaled to unit length.
 *
 * The strings are hashed to GRAM_BUCKETS weights. Batches are as in ppm.h. */
#pragma once
#include "status.h"

#define GRAM_BUCKETS 1048576

/* Each text's log-odds. `shares`, unless NULL, gets each byte's part in them: a string's weight is
 * spread evenly over the bytes of all its occurrences. */
Status gram_regression_score(const float *weights, const uint8_t *texts, const uint64_t *ends,
                             size_t count, double *log_odds, double *shares, const StopFlag *stop);

/* Scores each text and then takes an AdaGrad step towards its target, 0 or 1; any other target
 * teaches nothing. `squares` holds each weight's sum of squared gradients. */
Status gram_regression_learn(float *weights, float *squares, const uint8_t *texts,
                             const uint64_t *ends, size_t count, const uint8_t *targets,
                             double rate, double damping, double *log_odds, const StopFlag *stop);
