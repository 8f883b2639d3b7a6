// The modules that the driver loads, kept for the whole run once shaders may be captured.
#pragma once

#include "cupti/sampling_abi.h"
#include "wire/schema.h"

// Safe from any thread.
void cuda_module_add(const LoadedModule *loaded);

// Publishes a kernel as that pipeline's shader, with its module unless the driver withholds that.
// For the worker alone.
void cuda_module_publish(Id pipeline, const char *name, uint32_t registers);

// A row that says where a sample fell, down to the source line where the module knows it. That
// line's file goes into the trace too. One thread at a time.
PcSampleRow cuda_module_locate(const SampledPlace *place);
