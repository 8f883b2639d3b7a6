// Where each API leaves what it takes to find its objects, for a program that names one to Strobo
// in that API's terms. Safe from any thread.
#pragma once

#include "wire/schema.h"

// Gives the resource or allocation with that handle, or 0.
typedef Id MemoryFinder(uint64_t handle);

void directory_set_memory_finder(MemoryFinder *find);
Id directory_find_memory(uint64_t handle);

// Devices by the number of their GPU. The newest counts, and 0 is none.
void directory_add_device(int ordinal, Id device);
Id directory_find_device(int ordinal);
