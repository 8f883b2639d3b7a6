// The part of CUPTI's PM sampling interface that is used, so that building needs no toolkit.
// tests/counters/abi_check.c compares it with the headers.
//
// Every function takes one structure, which starts with its own size up to the end of its last
// member. A later CUPTI knows an earlier form of a structure by that size.
#pragma once

#include <stddef.h>
#include <stdint.h>

enum {
    PM_PROFILER_TYPE = 1,

    PM_TRIGGER_BY_CYCLES = 0,
    PM_TRIGGER_BY_TIME = 1,

    PM_IMAGE_IS_FULL = 1,

    PM_HARDWARE_BUSY = 26,
    PM_NO_PRIVILEGE = 35,
    PM_NO_PRIVILEGE_IN_GUEST = 40,
};

typedef struct {
    size_t size;
    void *reserved;
} PmHead;

typedef struct {
    uint8_t *bytes;
    size_t size;
} PmBytes;

typedef struct {
    size_t size;
    uint8_t *bytes;
} PmSizedBytes;

typedef struct {
    const char **names;
    size_t count;
} PmNames;

// clang-format off

// FUNCTION(name, the members after the head, the last of them)
#define PM_FUNCTIONS(FUNCTION)                                                                     \
    FUNCTION(cuptiProfilerInitialize, , head)                                                      \
    FUNCTION(cuptiDeviceGetChipName, size_t device; const char *chip;, chip)                       \
    FUNCTION(cuptiPmSamplingGetCounterAvailability, size_t device; PmSizedBytes image;, image)     \
    FUNCTION(cuptiProfilerHostInitialize,                                                          \
             int type; const char *chip; const uint8_t *available; void *host;, host)              \
    FUNCTION(cuptiProfilerHostDeinitialize, void *host;, host)                                     \
    FUNCTION(cuptiProfilerHostConfigAddMetrics, void *host; PmNames metrics;, metrics)             \
    FUNCTION(cuptiProfilerHostGetConfigImageSize, void *host; size_t size;, size)                  \
    FUNCTION(cuptiProfilerHostGetConfigImage, void *host; PmSizedBytes image;, image)              \
    FUNCTION(cuptiProfilerHostGetNumOfPasses, PmSizedBytes image; size_t passes;, passes)          \
    FUNCTION(cuptiProfilerHostEvaluateToGpuValues,                                                 \
             void *host; PmBytes image; size_t sample; PmNames metrics; double *values;, values)   \
    FUNCTION(cuptiPmSamplingEnable, size_t device; void *sampler;, sampler)                        \
    FUNCTION(cuptiPmSamplingSetConfig,                                                             \
             void *sampler; PmSizedBytes image; size_t buffer_size; uint64_t interval;             \
             int trigger;, trigger)                                                                \
    FUNCTION(cuptiPmSamplingGetCounterDataSize,                                                    \
             void *sampler; PmNames metrics; uint32_t samples; size_t size;, size)                 \
    FUNCTION(cuptiPmSamplingCounterDataImageInitialize, void *sampler; PmSizedBytes image;, image) \
    FUNCTION(cuptiPmSamplingStart, void *sampler;, sampler)                                        \
    FUNCTION(cuptiPmSamplingDecodeData,                                                            \
             void *sampler; PmBytes image; int stop_reason; uint8_t overflow;, overflow)           \
    FUNCTION(cuptiPmSamplingGetCounterDataInfo,                                                    \
             PmBytes image; size_t room; size_t begun; size_t completed;, completed)               \
    FUNCTION(cuptiPmSamplingCounterDataGetSampleInfo,                                              \
             void *sampler; PmBytes image; size_t sample; uint64_t start; uint64_t end;, end)      \
    FUNCTION(cuptiPmSamplingStop, void *sampler;, sampler)                                         \
    FUNCTION(cuptiPmSamplingDisable, void *sampler;, sampler)

#define AS_PM_PARAMETERS(name, members, last)                                                      \
    typedef struct { PmHead head; members } name##_Parameters;                                     \
    enum {                                                                                         \
        name##_SIZE = offsetof(name##_Parameters, last) + sizeof((name##_Parameters *)0)->last     \
    };
PM_FUNCTIONS(AS_PM_PARAMETERS)

// clang-format on
