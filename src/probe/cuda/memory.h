// The program's CUDA memory, by address or handle. For hooks.
#pragma once

#include "cupti/abi.h"
#include "probe/core/backed.h"
#include "probe/cuda/context.h"

// What the call asked for, on a heap of its context.
BackedInfo requested_memory(const ApiCall *call, const char *kind, HeapKind heap, size_t size);

// Whether the call succeeded. If it ran out of memory, that is published.
bool was_allocated(const ApiCall *call, const BackedInfo *info);

// Publishes what the call made, if anything, and keeps it under the key that the call wrote.
void memory_made(const ApiCall *call, const uint64_t *key, const BackedInfo *info);

// For the calls whose first parameter is the key of what they free.
void before_free(const ApiCall *call);
