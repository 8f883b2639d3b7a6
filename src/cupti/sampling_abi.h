// The little of CUPTI's PC sampling interface that the probe uses. Each parameter list begins with
// its size, up to the end of its last member. tests/probe/cuda/abi_check.c compares all of
// it with a toolkit's headers.
#pragma once

#include <stddef.h>
#include <stdint.h>

enum {
    FIRST_SAMPLING_CUPTI = 22, // CUDA 12.4, before which a SampledPlace is shorter
    RESULT_BUFFER_FULL = 8,
    RESULT_NOT_PERMITTED = 35,
    RESOURCE_MODULE_LOADED = 6,
    RESOURCE_MODULE_UNLOADING = 7,
    STALL_NAME_SIZE = 128,
};

typedef struct {
    uint32_t id;
    size_t size;
    const char *cubin;
} LoadedModule;

typedef struct {
    void *context;
    void *stream;
    const LoadedModule *module;
} ModuleChange;

typedef struct {
    uint32_t reason;
    uint32_t samples;
} StallCount;

typedef struct {
    size_t size;
    uint64_t module; // its checksum
    uint64_t offset;
    uint32_t function_index;
    uint32_t padding;
    const char *function;
    size_t stall_count;
    StallCount *stalls;
    uint32_t correlation;
} SampledPlace;

typedef struct {
    size_t size;
    size_t room;
    uint64_t samples;
    uint64_t dropped;
    size_t count;
    size_t remaining;
    uint64_t range;
    SampledPlace *places;
    uint64_t samples_elsewhere;
    uint8_t overflowed;
} SampleBuffer;

typedef enum {
    SETTING_STALL_REASONS = 2,
    SETTING_SCRATCH_SIZE = 3,
    SETTING_START_AND_STOP = 6,
    SETTING_BUFFER = 8,
} SettingKind;

typedef struct {
    SettingKind kind;
    int result;
    union {
        uint64_t words[3];
        uint32_t number;
        size_t size;
        SampleBuffer *buffer;
        struct {
            size_t count;
            uint32_t *indices;
        } reasons;
    };
} SamplingSetting;

typedef struct {
    size_t size;
    void *unused;
    void *context;
} OfContext;

typedef struct {
    OfContext of;
    size_t count;
    SamplingSetting *settings;
} SettingsParameters;

typedef struct {
    OfContext of;
    SampleBuffer *buffer;
} DataParameters;

typedef struct {
    OfContext of;
    size_t *count;
} ReasonCountParameters;

typedef struct {
    OfContext of;
    size_t count;
    uint32_t *indices;
    char **names;
} ReasonsParameters;

typedef struct {
    size_t size;
    size_t cubin_size;
    const void *cubin;
    uint64_t checksum;
} ChecksumParameters;

// The caller frees `file` and `folder`.
typedef struct {
    size_t size;
    const void *cubin;
    const char *function;
    size_t cubin_size;
    uint32_t line;
    uint64_t offset;
    char *file;
    char *folder;
} SourceParameters;

// clang-format off

// As CUPTI_FUNCTIONS.
#define SAMPLING_FUNCTIONS(FUNCTION)                                                       \
    FUNCTION(cuptiPCSamplingEnable, (OfContext *parameters))                               \
    FUNCTION(cuptiPCSamplingDisable, (OfContext *parameters))                              \
    FUNCTION(cuptiPCSamplingStart, (OfContext *parameters))                                \
    FUNCTION(cuptiPCSamplingStop, (OfContext *parameters))                                 \
    FUNCTION(cuptiPCSamplingGetNumStallReasons, (ReasonCountParameters *parameters))       \
    FUNCTION(cuptiPCSamplingGetStallReasons, (ReasonsParameters *parameters))              \
    FUNCTION(cuptiPCSamplingSetConfigurationAttribute, (SettingsParameters *parameters))   \
    FUNCTION(cuptiPCSamplingGetData, (DataParameters *parameters))                         \
    FUNCTION(cuptiGetCubinCrc, (ChecksumParameters *parameters))                           \
    FUNCTION(cuptiGetSassToSourceCorrelation, (SourceParameters *parameters))

// clang-format on
