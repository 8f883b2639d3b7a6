// OpenCL contexts. Each of a context's devices is a device in the trace. Safe from any thread.
//
// Here and for queues, programs and kernels, what the probe knows of an object is kept until its
// handle is given to a new one: OpenCL lets objects keep each other alive in ways it cannot see.
#pragma once

#include "probe/opencl/layer.h"
#include "wire/schema.h"

typedef struct {
    cl_device_id handle;
    Id id;
} ContextDevice;

// Its memory is counted on its first device.
typedef struct {
    _Atomic int references; // the program's, and one for each memory object
    Id device_heap;
    Id host_heap;
    size_t device_count;
    ContextDevice devices[];
} ClContext;

// NULL if it was made behind the layer's back.
ClContext *cl_context_of(cl_context handle);

Id cl_context_device(const ClContext *context, cl_device_id device);

// Dropping the last reference ends the context's devices.
void cl_context_hold(ClContext *context);
void cl_context_drop(ClContext *context);
