// OpenCL programs' builds, and their kernels as pipelines. Safe from any thread.
#pragma once

#include "probe/opencl/layer.h"
#include "wire/schema.h"

// All the kernel objects for one function of one build share a pipeline.
typedef struct {
    Id pipeline;
    Text name;
} ClKernel;

// NULL if it was made behind the layer's back.
const ClKernel *cl_kernel_of(cl_kernel handle);
