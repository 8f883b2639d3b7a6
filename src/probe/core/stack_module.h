// The executable or library that an address lies in. Safe from any thread.
#pragma once

#include "wire/channel.h"

#include <link.h>

// Valid for as long as the module stays loaded.
typedef struct {
    const char *path; // empty for the executable
    uintptr_t bias;   // added to the addresses in its file
    const ElfW(Phdr) * segments;
    size_t segment_count;
} Module;

bool module_find(uintptr_t address, Module *module);

// Changes whenever a library is unloaded, after which an address may mean other code.
uint64_t module_generation(void);

// Where its first segment of that type is in memory, or NULL.
const void *module_segment(const Module *module, uint32_t type);

// Sends its ModuleRecord unless that has been sent, and returns its key.
uint64_t module_publish(const Module *module, uint64_t generation);
