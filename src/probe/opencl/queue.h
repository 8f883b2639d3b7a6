// OpenCL command queues. Each has profiling turned on, which a program that did not ask for it
// never sees. Safe from any thread.
#pragma once

#include "probe/opencl/layer.h"
#include "wire/schema.h"

enum {
    MAX_QUEUE_PROPERTIES = 32
};

typedef struct {
    Id id;
    Id device;
    cl_device_id device_handle;
    bool out_of_order;

    bool hides_profiling;
    size_t asked_count; // the program's own list, with its terminator; 0 if it gave none
    cl_queue_properties asked[MAX_QUEUE_PROPERTIES];
} ClQueue;

// NULL if it is not recorded.
const ClQueue *cl_queue_of(cl_command_queue handle);
