#include "counters/cupti/library.h"

#include "cupti/loader.h"

#include <dlfcn.h>

PmLibrary pm_library;

bool pm_succeeded(const char *function, int result, Error *error) {
    if (result == 0) {
        return true;
    }

    const char *text = "an unknown error";
    cupti.cuptiGetResultString(result, &text);
    error_set_cause(error, "%s failed with %s.", function, text);
    switch (result) {
    case PM_NO_PRIVILEGE:
        return suggest(error, "Record as root, or load the nvidia module with "
                              "NVreg_RestrictProfilingToAdminUsers=0.");
    case PM_NO_PRIVILEGE_IN_GUEST:
        return suggest(error, "Have the host allow profiling in this virtual GPU.");
    case PM_HARDWARE_BUSY:
        return suggest(error, "Stop the other profiler, such as Nsight or DCGM.");
    default:
        return suggest(error, "PM sampling needs Turing or later, and the counters to itself.");
    }
}

static bool start_driver(Error *error) {
    void *driver = dlopen("libcuda.so.1", RTLD_NOW);
    int (*start)(unsigned flags) = driver ? dlsym(driver, "cuInit") : NULL;
    int (*count_devices)(int *count) = driver ? dlsym(driver, "cuDeviceGetCount") : NULL;
    if (!start || !count_devices || start(0) != 0 || count_devices(&pm_library.device_count) != 0) {
        error_set_cause(error, "there is no CUDA %s.", driver ? "device" : "driver");
        return suggest(error, "PM sampling needs an NVIDIA GPU and its driver.");
    }
    return true;
}

#define AS_LOOK_UP(name, ...) complete &= (pm_library.name = dlsym(library, #name)) != NULL;

static bool look_up_functions(Error *error) {
    void *library = dlopen(cupti.path, RTLD_NOW | RTLD_NOLOAD);
    bool complete = library;
    if (library) {
        PM_FUNCTIONS(AS_LOOK_UP)
        AS_LOOK_UP(cuptiGetTimestamp, )
    }

    if (!complete) {
        error_set_cause(error, "%s has no PM sampling.", cupti.path);
        return suggest(error, "Use the CUPTI of CUDA 12.6 or later.");
    }
    return true;
}

bool pm_load(Error *error) {
    return start_driver(error) && cupti_load(error) && look_up_functions(error) &&
           PM_DO(cuptiProfilerInitialize, error, );
}
