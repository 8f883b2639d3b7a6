#include "probe/core/directory.h"

#include "probe/core/handles.h"

static MemoryFinder *_Atomic memory_finder;
static HandleMap devices; // by the ordinal plus one

void directory_set_memory_finder(MemoryFinder *find) {
    memory_finder = find;
}

Id directory_find_memory(uint64_t handle) {
    MemoryFinder *find = memory_finder;
    return find && handle ? find(handle) : 0;
}

void directory_add_device(int ordinal, Id device) {
    handles_put(&devices, (uint64_t)ordinal + 1, (uint64_t)device);
}

Id directory_find_device(int ordinal) {
    return (Id)handles_get(&devices, (uint64_t)ordinal + 1);
}
