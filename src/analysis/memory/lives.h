// The things that can leak, in one form: every resource, and every allocation from the time when
// nothing is bound to it any more. Memory under a leaked resource is thus not counted again.
#pragma once

#include "analysis/memory/scope.h"

typedef struct {
    Id id;
    Id device;
    Id stack;
    const char *kind;
    const char *name; // may be NULL
    int64_t size;
    int64_t start_ns;
    int64_t end_ns;
    bool implicit;
} Life;

// Whether it is only room for other resources, as in files that list an API's heap objects. Such a
// resource neither fills nor aliases memory.
bool is_container(Model *model, const ResourceRow *resource);

// A container that a runtime puts behind one resource. Sums leave it out, or they would count
// that resource twice.
bool is_wrapper(Model *model, const ResourceRow *resource);

// An engine's own range ends with the buffer or pool that it is in, at the latest.
int64_t end_of_resource(Model *model, const ResourceRow *resource);

Life resource_life(Model *model, const ResourceRow *resource);
Life allocation_life(Model *model, const AllocationRow *allocation);

typedef struct {
    const Scope *scope;
    Rows resources;
    Rows allocations;
    int64_t *emptied_ns; // for each allocation; MISSING if it is in use to its end
    size_t count;
} Lives;

Lives lives_of(const Scope *scope);
void lives_free(Lives *lives);

// False where that place, below `count`, holds nothing that is in scope.
bool lives_get(const Lives *lives, size_t place, Life *life);
