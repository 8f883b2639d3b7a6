// OpenCL's memory objects and shared virtual memory, as resources. Safe from any thread.
#pragma once

#include "probe/core/backed.h"
#include "probe/opencl/layer.h"

typedef struct {
    cl_context context;
    cl_mem_flags flags;
    BackedInfo info; // the device, heap and state are filled in, and a size of 0 is asked for
    const StatePair *pairs;
    size_t pair_count;
    cl_mem parent; // of a view
} MemoryRequest;

// Records what a creating call returned, passes its status on to the program, and returns `made`.
cl_mem cl_memory_made(cl_mem made, cl_int status, cl_int *program_status, MemoryRequest *request);

// At exit: ends the objects that the program has released. A driver that has yet to destroy them
// would make them read as leaks.
void cl_memory_finish(void);

// By the handle of a memory object or the start of shared memory. Zeros if it is not known.
Backed cl_memory_of(const void *key);

// The bytes in a region of an image, or 0.
size_t cl_image_bytes(cl_mem image, const size_t region[3]);
