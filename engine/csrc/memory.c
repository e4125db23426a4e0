#include "memory.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { CACHE_LINE = 64, HUGE_PAGE = 2 << 20 };

/* Fills the cache line before each table. */
typedef struct {
    void *start;
    size_t mapped; /* 0 for a table on the heap */
} Header;

static void *with_header(char *at, Header header) {
    memcpy(at, &header, sizeof header);
    return at + CACHE_LINE;
}

static void *from_heap(size_t bytes) {
    void *start;
    if (posix_memalign(&start, CACHE_LINE, bytes)) return NULL;
    memset(start, 0, bytes);
    return with_header(start, (Header){start, 0});
}

static void *from_pages(size_t bytes) {
    size_t mapped = bytes + HUGE_PAGE;
    int flags = MAP_PRIVATE | MAP_ANON | MAP_NORESERVE;
    char *start = mmap(NULL, mapped, PROT_READ | PROT_WRITE, flags, -1, 0);
    if (start == MAP_FAILED) return NULL;
#ifdef MADV_HUGEPAGE
    madvise(start, mapped, MADV_HUGEPAGE); /* only advice: refusal costs speed alone */
#endif
    return with_header(start + (-(uintptr_t)start & (HUGE_PAGE - 1)), (Header){start, mapped});
}

void *large_alloc(size_t count, size_t size) {
    if (size && count > SIZE_MAX / 2 / size) return NULL;
    size_t bytes = CACHE_LINE + count * size;
    return bytes < HUGE_PAGE ? from_heap(bytes) : from_pages(bytes);
}

void large_free(void *table) {
    if (!table) return;
    Header header;
    memcpy(&header, (char *)table - CACHE_LINE, sizeof header);
    if (header.mapped) munmap(header.start, header.mapped);
    else free(header.start);
}
