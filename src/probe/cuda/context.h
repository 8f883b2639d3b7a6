// CUDA contexts as devices, and their streams as queues. Safe from any thread.
#pragma once

#include "cupti/abi.h"
#include "wire/schema.h"

typedef enum {
    HEAP_DEVICE,
    HEAP_MANAGED,
    HEAP_PINNED,
    HEAP_KINDS
} HeapKind;

// Never changed and never freed: records can arrive after their context is gone.
typedef struct {
    Id device;
    Id heaps[HEAP_KINDS];
    ComputeUnitRow unit;
} Context;

// Both define the context on first use. Where there is none, the result's ids are 0.
const Context *context_of_call(const ApiCall *call);
const Context *context_of_place(Place place);

void cuda_context_end(void *handle);

// For the worker alone.
Id queue_of_place(Place place);
