/* What a change of counts does to the mixtures of Eq. 4.10, found in one pass from the touched
 * leaves to the root. */
#pragma once
#include "cers/model.h"

/* How far log mixtures move. */
typedef struct {
    double data_only; /* of sample and data, if only the data's weights change */
    double joint;     /* of sample and data */
    double alone;     /* of the sample alone */
} Shift;

/* One thread's working space. The caller fills `touches` with leaf grams in ascending order. */
typedef struct {
    Touch *touches;
    Shift *shifts;
    uint32_t *latest; /* for each symbol, where its touch on the next level may be */
} Change;

/* Call `change_free` whether or not this succeeds. */
bool change_init(Change *change, const Cers *model, size_t most_touches);
void change_free(Change *change);

/* Both use up the touches. `data_only` is left out when the change is applied. */
Shift change_preview(const Cers *model, Change *change, size_t count);
Shift change_apply(Cers *model, Change *change, size_t count);
