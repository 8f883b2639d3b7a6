// CUPTI and the CUDA driver, loaded at run time: by the probe, the counters and `strobo doctor`
// alike.
#pragma once

#include "base/error.h"
#include "cupti/abi.h"
#include "cupti/sampling_abi.h"

#define AS_POINTER(name, parameters) int(*name) parameters;
typedef struct {
    CUPTI_FUNCTIONS(AS_POINTER)
    DRIVER_FUNCTIONS(AS_POINTER)
    SAMPLING_FUNCTIONS(AS_POINTER)
    bool can_sample; // without it, the sampling functions may be NULL
    uint32_t version;
    const char *path;
} Cupti;

// Filled in by cupti_load(), and only read after that.
extern Cupti cupti;

// Takes the copy of CUPTI that the process has loaded, since two cannot work side by side, or else
// looks for one. The driver must be loaded already. Call it once.
bool cupti_load(Error *error);
