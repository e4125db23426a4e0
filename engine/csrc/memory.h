/* Large tables. Their random reads wait on address translation, so they ask for huge pages. */
#pragma once
#include <stddef.h>

/* `count` zeroed items of `size` bytes, aligned to a cache line, or NULL if there is no room.
 * Pages that are never touched cost nothing, so a generous upper bound is a fair request. */
void *large_alloc(size_t count, size_t size);

/* Releases what `large_alloc` returned. NULL is allowed. */
void large_free(void *table);
