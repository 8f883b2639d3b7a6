// An NVML with two GPUs that have no fan, and whose figures follow from their numbers.
//
//     MOCK_NVML_INIT   what starting it returns
//     MOCK_NVML_STUCK  if set, a question about load is never answered
#include "counters/sources/nvml_abi.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define AS_DECLARATION(name, parameters) int name parameters;
NVML_FUNCTIONS(AS_DECLARATION)

enum {
    NOT_SUPPORTED = 3,
    WRONG_VERSION = 25
};

static unsigned numbers[] = {1, 2};

#define NUMBER(gpu) (*(unsigned *)(gpu))

int nvmlInit_v2(void) {
    const char *result = getenv("MOCK_NVML_INIT");
    return result ? (int)strtol(result, NULL, 10) : 0;
}

int nvmlShutdown(void) {
    return 0;
}

const char *nvmlErrorString(int result) {
    return result == MANAGED_NO_PERMISSION ? "Insufficient Permissions" : "Unknown Error";
}

int nvmlDeviceGetCount_v2(unsigned *count) {
    *count = 2;
    return 0;
}

int nvmlDeviceGetHandleByIndex_v2(unsigned index, void **gpu) {
    *gpu = &numbers[index];
    return 0;
}

int nvmlDeviceGetName(void *gpu, char *name, unsigned room) {
    (void)gpu;
    snprintf(name, room, "Mock GPU");
    return 0;
}

int nvmlDeviceGetUtilizationRates(void *gpu, ManagedLoad *percentages) {
    while (getenv("MOCK_NVML_STUCK")) {
        pause();
    }
    *percentages = (ManagedLoad){40 * NUMBER(gpu), 10 * NUMBER(gpu)};
    return 0;
}

int nvmlDeviceGetMemoryInfo_v2(void *gpu, ManagedMemory *bytes) {
    bytes->used = (uint64_t)NUMBER(gpu) << 33;
    return bytes->version == 0x02000028 ? 0 : WRONG_VERSION;
}

int nvmlDeviceGetClockInfo(void *gpu, int clock, unsigned *megahertz) {
    *megahertz = (clock == MANAGED_CORE_CLOCK ? 1500 : 5000) + NUMBER(gpu);
    return 0;
}

int nvmlDeviceGetTemperature(void *gpu, int sensor, unsigned *celsius) {
    *celsius = 60 + NUMBER(gpu);
    return sensor == MANAGED_DIE_SENSOR ? 0 : NOT_SUPPORTED;
}

int nvmlDeviceGetPowerUsage(void *gpu, unsigned *milliwatts) {
    *milliwatts = 100500 * NUMBER(gpu);
    return 0;
}

int nvmlDeviceGetFanSpeed(void *gpu, unsigned *percentage) {
    *percentage = NUMBER(gpu);
    return NOT_SUPPORTED;
}

// The first is idle, and the second at its power limit.
int nvmlDeviceGetCurrentClocksThrottleReasons(void *gpu, uint64_t *reasons) {
    *reasons = NUMBER(gpu) == 1 ? 0x1 : 0x4;
    return 0;
}
