// Finds the calling thread's return addresses, without frame pointers. Safe from any thread.
#pragma once

#include <stddef.h>
#include <stdint.h>

// Fills `addresses`, innermost first, and returns their count. The first one or two are in the
// probe. `generation` is module_generation().
size_t stack_walk(void **addresses, size_t most, uint64_t generation);
