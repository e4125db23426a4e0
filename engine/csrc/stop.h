#pragma once
#include <stdbool.h>

#include "api/status.h"

static inline bool stop_requested(const StopFlag *stop) {
    return __atomic_load_n(stop, __ATOMIC_RELAXED) != 0;
}
