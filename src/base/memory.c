#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>

void out_of_memory(void) {
    fputs("strobo: out of memory\n", stderr);
    exit(2);
}

void *allocate(size_t count, size_t size) {
    void *memory = calloc(count ? count : 1, size ? size : 1);
    if (!memory) {
        out_of_memory();
    }
    return memory;
}
