// What the probe does around the driver's functions. Hooks run on the calling thread.
#pragma once

#include "cupti/abi.h"
#include "probe/core/call.h"

// A list of these ends with a null pattern. The first that matches a function is its hook.
typedef struct {
    const char *pattern; // of function names, as a shell would match it

    CallKind kind;
    bool is_listed; // as a call of that kind
    bool launches;  // GPU work that will come back as activity records

    void (*before)(const ApiCall *call);
    void (*after)(const ApiCall *call); // whether it failed or not
} DriverHook;

extern const DriverHook cuda_launch_hooks[];
extern const DriverHook cuda_kernel_hooks[];
extern const DriverHook cuda_memory_hooks[];
extern const DriverHook cuda_virtual_memory_hooks[];
extern const DriverHook cuda_array_hooks[];

static inline bool succeeded(const ApiCall *call) {
    return *call->result == 0;
}
