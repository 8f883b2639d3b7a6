#include "base/array.h"

#include <stdint.h>
#include <string.h>
#include <sys/mman.h>

bool array_grow(void *items, size_t *capacity, size_t wanted, size_t item_size) {
    size_t grown = *capacity + *capacity / 2 + 8;
    if (grown < wanted) {
        grown = wanted;
    }

    void *memory;
    memcpy(&memory, items, sizeof memory);
    memory = reallocarray(memory, grown, item_size);
    if (!memory) {
        return false;
    }

    memcpy(items, &memory, sizeof memory);
    *capacity = grown;
    return true;
}

void prefer_huge_pages(void *memory, size_t size) {
    const size_t huge_page = 2 << 20;
    if (size > 2 * huge_page) {
        size_t skipped = -(uintptr_t)memory % huge_page;
        madvise((char *)memory + skipped, size - skipped, MADV_HUGEPAGE);
    }
}
