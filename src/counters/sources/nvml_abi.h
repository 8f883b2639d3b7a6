// The part of NVML's interface that is used, so that building needs no toolkit.
// tests/counters/abi_check.c compares it with nvml.h.
#pragma once

#include <stdint.h>

enum {
    MANAGED_NO_PERMISSION = 4,
    MANAGED_DIE_SENSOR = 0,
    MANAGED_CORE_CLOCK = 0,
    MANAGED_MEMORY_CLOCK = 2,

    // The reasons for a lowered clock that are power and heat, and not idleness or a setting.
    MANAGED_THROTTLING = 0x4 | 0x8 | 0x20 | 0x40 | 0x80,
};

typedef struct {
    unsigned core;
    unsigned memory;
} ManagedLoad;

typedef struct {
    unsigned version;
    uint64_t total;
    uint64_t reserved;
    uint64_t free;
    uint64_t used;
} ManagedMemory;

#define MANAGED_MEMORY_VERSION (sizeof(ManagedMemory) | 2 << 24)

// clang-format off

// Each returns 0 on success. Any after the first four may be missing from a driver.
#define NVML_FUNCTIONS(FUNCTION)                                                        \
    FUNCTION(nvmlInit_v2, (void))                                                       \
    FUNCTION(nvmlShutdown, (void))                                                      \
    FUNCTION(nvmlDeviceGetCount_v2, (unsigned *count))                                  \
    FUNCTION(nvmlDeviceGetHandleByIndex_v2, (unsigned index, void **gpu))               \
    FUNCTION(nvmlDeviceGetName, (void *gpu, char *name, unsigned room))                 \
    FUNCTION(nvmlDeviceGetUtilizationRates, (void *gpu, ManagedLoad *percentages))      \
    FUNCTION(nvmlDeviceGetMemoryInfo_v2, (void *gpu, ManagedMemory *bytes))             \
    FUNCTION(nvmlDeviceGetClockInfo, (void *gpu, int clock, unsigned *megahertz))       \
    FUNCTION(nvmlDeviceGetTemperature, (void *gpu, int sensor, unsigned *celsius))      \
    FUNCTION(nvmlDeviceGetPowerUsage, (void *gpu, unsigned *milliwatts))                \
    FUNCTION(nvmlDeviceGetFanSpeed, (void *gpu, unsigned *percentage))                  \
    FUNCTION(nvmlDeviceGetCurrentClocksThrottleReasons, (void *gpu, uint64_t *reasons))

// clang-format on
