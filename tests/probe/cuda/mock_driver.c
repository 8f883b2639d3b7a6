#include "probe/cuda/mock.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

#define AS_DECLARATION(name, parameters) int name parameters;
DRIVER_FUNCTIONS(AS_DECLARATION)

int cuInit(unsigned flags) {
    (void)flags;
    static int starts;
    const char *path = starts++ ? NULL : getenv("CUDA_INJECTION64_PATH");
    void *tool = path ? dlopen(path, RTLD_NOW) : NULL;
    int (*inject)(void) = tool ? dlsym(tool, "InitializeInjection") : NULL;
    return path && !(inject && inject());
}

int cuDriverGetVersion(int *version) {
    *version = 13000;
    return 0;
}

int cuDeviceGetCount(int *count) {
    *count = 1;
    return 0;
}

int cuCtxGetDevice(int *device) {
    *device = 0;
    return 0;
}

// An H100's.
int cuDeviceGetAttribute(int *value, DeviceAttribute attribute, int device) {
    static const int values[] = {
        [ATTRIBUTE_WARP_SIZE] = 32,          [ATTRIBUTE_UNITS] = 132,
        [ATTRIBUTE_UNIT_THREADS] = 2048,     [ATTRIBUTE_MAJOR] = 9,
        [ATTRIBUTE_UNIT_SHARED] = 228 << 10, [ATTRIBUTE_UNIT_REGISTERS] = 64 << 10,
        [ATTRIBUTE_UNIT_BLOCKS] = 32,        [ATTRIBUTE_SHARED_RESERVED] = 1 << 10,
    };
    (void)device;
    *value = values[attribute];
    return 0;
}

int cuDeviceGetName(char *name, int room, int device) {
    snprintf(name, (size_t)room, "Mock GPU %d", device);
    return 0;
}

int cuDeviceTotalMem_v2(size_t *bytes, int device) {
    (void)device;
    *bytes = (size_t)1 << 30;
    return 0;
}
