#include "cupti/loader.h"
#include "doctor/doctor.h"

#include <dlfcn.h>
#include <stdio.h>

static int count_devices(void *driver) {
    int (*start)(unsigned flags) = dlsym(driver, "cuInit");
    int (*get_count)(int *count) = dlsym(driver, "cuDeviceGetCount");

    int count = 0;
    return start && get_count && start(0) == 0 && get_count(&count) == 0 ? count : 0;
}

static void ignore_callback(void *user, CallbackDomain domain, uint32_t id, const void *data) {
    (void)user, (void)domain, (void)id, (void)data;
}

static void examine_tracing(void) {
    void *subscriber;
    int result = cupti.cuptiSubscribe(&subscriber, ignore_callback, NULL);
    result = result ? result : cupti.cuptiActivityEnable(ACTIVITY_KERNEL);

    const char *detail = cupti.path;
    if (result != 0) {
        cupti.cuptiGetResultString(result, &detail);
    }
    finding("CUDA", "GPU timing", result == 0, detail,
            "Use a CUPTI that is no newer than the driver, and no other profiler.");
}

static void examine(void) {
    void *driver = dlopen("libcuda.so.1", RTLD_NOW);
    int count = driver ? count_devices(driver) : 0;
    if (count == 0) {
        finding("CUDA", "capture", false, driver ? "no device" : "no driver",
                "CUDA needs an NVIDIA GPU and its driver.");
        return;
    }

    Error error = {0};
    if (!cupti_load(&error)) {
        finding("CUDA", "capture", false, error.cause, error.cure);
        return;
    }

    for (int index = 0; index < count; index++) {
        char subject[32];
        char name[256] = "";
        snprintf(subject, sizeof subject, "CUDA device %d", index);
        cupti.cuDeviceGetName(name, sizeof name - 1, index);
        finding(subject, "capture", true, name, NULL);
    }
    examine_tracing();
}

const Examination cuda_examination = {"CUDA", examine};
