// The CUDA driver and CUPTI's PM sampling, loaded at run time. For one thread.
#pragma once

#include "base/error.h"
#include "counters/cupti/abi.h"

#define AS_PM_POINTER(name, members, last) int (*name)(name##_Parameters *);
typedef struct {
    PM_FUNCTIONS(AS_PM_POINTER)
    int (*cuptiGetTimestamp)(uint64_t *time_ns);
    int device_count;
} PmLibrary;

extern PmLibrary pm_library;

bool pm_load(Error *error);

// False, with the cause and the cure, unless a function's result is success.
bool pm_succeeded(const char *function, int result, Error *error);

// Declares a function's parameters, as in: PM_PARAMETERS(start, cuptiPmSamplingStart, .sampler = s)
#define PM_PARAMETERS(variable, function, ...) \
    function##_Parameters variable = {.head.size = function##_SIZE, __VA_ARGS__}

#define PM_CALL(function, parameters, error) \
    pm_succeeded(#function, pm_library.function(parameters), error)

// For a function that gives nothing back.
#define PM_DO(function, error, ...) \
    PM_CALL(function, (&(function##_Parameters){.head.size = function##_SIZE, __VA_ARGS__}), error)
