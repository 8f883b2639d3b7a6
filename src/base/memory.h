// Heap allocation for code that cannot go on without it. The probe must never end the program it
// is a guest in, so it uses libc and the `try` forms of the containers instead.
#pragma once

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

// Says that memory ran out and ends the process with status 2.
_Noreturn void out_of_memory(void);

// Zeroed room for `count` items, to be passed to free(). Never NULL.
__attribute__((returns_nonnull, malloc)) void *allocate(size_t count, size_t size);
