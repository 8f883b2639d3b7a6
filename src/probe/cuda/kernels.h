// Kernels as pipelines, and their executions as dispatches.
#pragma once

#include "cupti/abi.h"
#include "wire/schema.h"

// Fills in what kind of work the record stands for. For the worker alone.
void describe_kernel_run(const KernelRecord *record, EventRow *event);
