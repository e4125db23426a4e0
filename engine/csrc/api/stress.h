/* Chooses the stress of words (thesis chapter 6).
 *
 * A model is a panel of judges, each of which charges a stressing some bits: coders, which are PPM
 * models, and networks, which look at the letters around each syllable. The weighted sum decides.
 *
 * A batch of `count` words is one buffer of letters, with word w ending at `ends[w]`. A word has 1
 * to STRESS_LONGEST_WORD letters, none of them 0. A model borrows all that it is given. Any number
 * of threads may read it, and different judges may be trained at once. */
#pragma once
#include "ppm.h"

#define STRESS_LONGEST_WORD 64
#define STRESS_MOST_STRESSES 3
#define STRESS_MOST_MARKS 15
#define STRESS_MOST_JUDGES 8
#define STRESS_MOST_FEATURES 128
#define STRESS_MOST_UNITS 256
#define STRESS_STAGES 3
#define STRESS_CHOICES 6

typedef struct StressModel StressModel;

/* Marks count from 1, places rise, and what is unused is 0. No stress at all means "none". */
typedef struct {
    uint8_t count, at[STRESS_MOST_STRESSES], mark[STRESS_MOST_STRESSES], unused;
} Stressing;

typedef enum { STRESS_CONSONANT = 1, STRESS_VOWEL, STRESS_SYLLABIC } StressKind;

/* `kinds` has the StressKind of 256 letters. `stressed` has a row of STRESS_MOST_MARKS + 1 for
 * each: its symbol under each mark, or 0, after the one that stands for any mark. */
Status stress_create(const uint8_t *kinds, const uint8_t *stressed, uint32_t marks,
                     StressModel **out);
void stress_free(StressModel *model);

typedef struct {
    uint32_t backward;
    uint32_t switching; /* 1 to go on to the next stage's model after each stress */
    uint32_t typed;     /* 0 to see where the stress is, but not its mark */
    double discount;    /* above 0, orders are blended and counted as Kneser and Ney do */
} StressCoderSettings;

/* What a network can see from a syllable: eight bytes each, the nearest or outermost lowest. */
typedef enum {
    STRESS_BEFORE,
    STRESS_FROM, /* the stressed letter, and those after it */
    STRESS_START,
    STRESS_END,
    STRESS_KINDS_BEFORE,
    STRESS_KINDS_FROM,
    STRESS_VOWELS_BEFORE,
    STRESS_VOWELS_FROM,
    STRESS_COUNTS, /* syllables before and after, then letters before and after */
    STRESS_VIEWS
} StressView;

/* A feature is the hash of three masked views. */
typedef struct {
    uint64_t views[3], masks[3];
} StressTemplate;

/* Judges are numbered as they are added, networks first. A network with no `units` is linear.
 * Its weights are a hashed table, then a row of `units` for each of 2 * (marks + 1) outputs. */
Status stress_add_network(StressModel *model, const StressTemplate *templates, uint32_t features,
                          uint32_t units, float *weights, size_t size);
Status stress_add_coder(StressModel *model, const StressCoderSettings *settings, Ppm *first,
                        Ppm *second, Ppm *later);

/* The words of a lemma are neighbours and have the same number in `lemmas`. */
Status stress_train_coder(StressModel *model, uint32_t coder, const uint8_t *letters,
                          const uint64_t *ends, const Stressing *answers, const uint32_t *lemmas,
                          size_t count, const StopFlag *stop);

typedef struct {
    double rate, dropout;
    uint64_t seed;
} StressLesson;

/* One step of gradient descent on each of the words that `order` names. */
void stress_train_network(StressModel *model, uint32_t network, const uint8_t *letters,
                          const uint64_t *ends, const Stressing *answers, const uint32_t *order,
                          size_t steps, const StressLesson *lesson);

/* Gives each word STRESS_CHOICES `choices`, in no order, and each of those a row of `bits` with a
 * column for each judge. Choices given for a word are kept; where there are none they are sought.
 * Without networks the position is settled first, so a mark costs only its excess over the best. */
void stress_judge(const StressModel *model, const uint8_t *letters, const uint64_t *ends,
                  size_t count, Stressing *choices, float *bits);

/* What each judge (a row) charges for each letter of one stressing. */
void stress_explain(const StressModel *model, const uint8_t *letters, uint32_t length,
                    const Stressing *stressing, double *bits);

/* Flags each letter of the batch that is the nucleus of a syllable. */
void stress_syllables(const StressModel *model, const uint8_t *letters, const uint64_t *ends,
                      size_t count, uint8_t *flags);
