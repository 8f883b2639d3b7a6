// Resources that come with their memory, as in OpenCL and CUDA. Safe from any thread.
#pragma once

#include "probe/core/intern.h"

typedef struct {
    Id resource;
    Id allocation; // 0 if the memory is another resource's
} Backed;

typedef struct {
    Id device;
    Id heap;
    const char *kind;
    int64_t size;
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
void publish_memory_action(Id object, const char *action, int64_t size);
