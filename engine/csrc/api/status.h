/* What every engine call has in common.
 *
 * Python sees the headers in this folder and no others. A call that can fail returns a Status.
 * Buffers belong to the caller unless a header says otherwise, and there is no global state. */
#pragma once
#include <stddef.h>
#include <stdint.h>

typedef enum {
    STATUS_OK,
    STATUS_NO_MEMORY,
    STATUS_CANCELLED,
    STATUS_TOO_LARGE, /* the input is past a limit that its header states */
    STATUS_CORRUPT    /* stored data failed a check */
} Status;

/* Another thread sets this to make a long call return STATUS_CANCELLED. */
typedef int32_t StopFlag;
