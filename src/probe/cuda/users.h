// NVIDIA's OpenCL starts the CUDA driver, in programs that have no CUDA to record. Safe from any
// thread.
#pragma once

#include <stdbool.h>

// Whether this thread is inside NVIDIA's OpenCL, and nothing of the program's links the CUDA
// driver.
bool only_opencl_uses_cuda(void);
