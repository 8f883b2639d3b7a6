// Resources that come with their memory, as in GL, OpenCL and CUDA. Safe from any thread.
#pragma once

#include "probe/core/intern.h"

typedef struct {
    Id resource;
    Id allocation; // this and the next are 0 if it has no memory of its own
    Id binding;
} Backed;

typedef struct {
    Id id; // 0 for a new one
    Id device;
    Id heap;
    const char *kind;
    Text name;
    int64_t size; // MISSING for what takes no memory that can be seen
    bool estimated;
    bool imported;
    uint64_t state;

    // For a view, which allocates nothing: the resource that it lies in, and where.
    Id parent;
    int64_t offset;
} BackedInfo;

// Publishes the resource, its allocation and the binding between them, with the current stack.
Backed backed_create(const BackedInfo *info);

void backed_destroy(Backed backed);

// `action` is one of memory_event's, such as "map" or "failed".
void publish_memory_action(Id object, const char *action, int64_t size, Id stack);
