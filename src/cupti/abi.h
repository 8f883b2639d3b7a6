// The little of CUPTI's and the CUDA driver's binary interfaces that the probe uses, so that it
// builds without the toolkit. Records and parameter lists stop at the last member that is read.
// tests/probe/cuda/abi_check.c compares all of it with a toolkit's headers.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// CUDA 12.1 to 12.9, and 13.0 to 13.2.
static inline bool is_known_cupti(uint32_t version) {
    return (version >= 18 && version <= 28) || (version >= 130000 && version < 130300);
}

enum {
    RESULT_OUT_OF_MEMORY = 2,     // the driver's
    RESULT_OTHER_SUBSCRIBER = 39, // CUPTI's
    FLUSH_FORCED = 1,
};

// Callbacks

typedef enum {
    DOMAIN_DRIVER = 1,
    DOMAIN_RUNTIME = 2,
    DOMAIN_RESOURCE = 3,
} CallbackDomain;

enum {
    SITE_ENTER = 0,
    RESOURCE_CONTEXT_ENDING = 2,
};

typedef struct {
    uint32_t site;
    const char *function;
    const void *parameters;
    const int *result;
    const char *symbol;
    void *context;
    uint32_t context_number;
    uint64_t *scratch;
    uint32_t correlation;
} ApiCall;

typedef struct {
    void *context;
} ResourceChange;

typedef void CuptiCallback(void *user, CallbackDomain domain, uint32_t id, const void *data);

// Activity records

typedef enum {
    ACTIVITY_COPY = 1,
    ACTIVITY_SET = 2,
    ACTIVITY_SERIAL_KERNEL = 3, // the same record, but the GPU runs one kernel at a time
    ACTIVITY_KERNEL = 10,
    ACTIVITY_PEER_COPY = 22,
    ACTIVITY_MEMORY = 49,
} ActivityKind;

typedef struct {
    uint32_t device;
    uint32_t context;
    uint32_t stream;
} Place;

typedef struct {
    ActivityKind kind;
    uint8_t cache_settings[2];
    uint16_t registers;
    uint32_t partition_settings[2];
    uint64_t start;
    uint64_t end;
    uint64_t completed;
    Place place;
    int32_t grid[3];
    int32_t block[3];
    int32_t static_shared;
    int32_t dynamic_shared;
    uint32_t local_per_thread;
    uint32_t local_total;
    uint32_t correlation;
    int64_t grid_id;
    const char *name;
    uint64_t unread[3];
    uint8_t launch_type;
    uint8_t has_carve_out;
    uint8_t carve_out_percent;
} KernelRecord;

// Sets and peer copies begin alike, but for the meaning of the three kinds.
typedef struct {
    ActivityKind kind;
    uint8_t direction;
    uint8_t source_kind;
    uint8_t target_kind;
    uint8_t flags;
    uint64_t bytes;
    uint64_t start;
    uint64_t end;
    Place place;
    uint32_t correlation;
} CopyRecord;

typedef struct {
    CopyRecord copy; // whose `correlation` is something else here
    uint32_t peers[3];
    uint32_t correlation;
} PeerCopyRecord;

enum {
    POOL_LOCAL = 1
};

typedef struct {
    ActivityKind kind;
    uint32_t operation;
    uint32_t memory_kind;
    uint32_t correlation;
    uint64_t address;
    uint64_t bytes;
    uint64_t time;
    uint64_t caller;
    uint32_t process;
    Place place;
    const char *name;
    uint32_t is_async;
    uint32_t padding;
    uint32_t pool_type;
    uint64_t pool_address;
    uint64_t pool_threshold;
    uint64_t pool_size;
    uint64_t pool_used;
} MemoryRecord;

typedef void BufferRequest(uint8_t **buffer, size_t *size, size_t *most_records);
typedef void BufferReturn(void *context, uint32_t stream, uint8_t *buffer, size_t size,
                          size_t filled);

typedef enum {
    ATTRIBUTE_WARP_SIZE = 10,
    ATTRIBUTE_UNITS = 16,
    ATTRIBUTE_UNIT_THREADS = 39,
    ATTRIBUTE_MAJOR = 75,
    ATTRIBUTE_MINOR = 76,
    ATTRIBUTE_UNIT_SHARED = 81,
    ATTRIBUTE_UNIT_REGISTERS = 82,
    ATTRIBUTE_UNIT_BLOCKS = 106,
    ATTRIBUTE_SHARED_RESERVED = 111,
} DeviceAttribute;

// The parameters of driver functions. Addresses and handles are all 64 bits wide.

typedef struct {
    uint64_t *address;
    size_t size;
} AllocateParameters;

typedef struct {
    uint64_t *address;
    size_t *pitch;
    size_t width;
    size_t height;
} PitchParameters;

typedef struct {
    uint64_t address;
} FreeParameters;

enum {
    LOCATION_DEVICE = 1
};

typedef struct {
    uint32_t type;
    uint32_t handle_types;
    uint32_t location;
} PhysicalProperties;

typedef struct {
    uint64_t *handle;
    size_t size;
    const PhysicalProperties *properties;
} CreateParameters;

typedef struct {
    uint64_t address;
    size_t size;
} UnmapParameters;

typedef struct {
    uint64_t address;
    size_t size;
    size_t offset;
    uint64_t handle;
} MapParameters;

typedef struct {
    size_t width;
    size_t height;
    uint32_t format;
    uint32_t channels;
} FlatShape;

enum {
    ARRAY_LAYERED = 0x01,
    ARRAY_CUBE = 0x04,
    ARRAY_SPARSE = 0x40,
    ARRAY_MAPPED_LATER = 0x80,
};

typedef struct {
    size_t width;
    size_t height;
    size_t depth;
    uint32_t format;
    uint32_t channels;
    uint32_t flags;
} ArrayShape;

// `levels` is there for mipmapped arrays only.
typedef struct {
    uint64_t *handle;
    const void *shape;
    uint32_t levels;
} ArrayParameters;

typedef struct {
    uint64_t *module;
} LoadParameters;

typedef struct {
    uint64_t *function;
    uint64_t module;
    const char *name;
} LookUpParameters;

// clang-format off

// FUNCTION(name, parameters); each returns 0 for success.
#define CUPTI_FUNCTIONS(FUNCTION)                                                                 \
    FUNCTION(cuptiGetVersion, (uint32_t *version))                                                \
    FUNCTION(cuptiGetResultString, (int result, const char **text))                               \
    FUNCTION(cuptiSubscribe, (void **subscriber, CuptiCallback *callback, void *user))            \
    FUNCTION(cuptiUnsubscribe, (void *subscriber))                                                \
    FUNCTION(cuptiGetCallbackName, (CallbackDomain domain, uint32_t id, const char **name))       \
    FUNCTION(cuptiEnableCallback, (uint32_t on, void *subscriber, CallbackDomain, uint32_t id))   \
    FUNCTION(cuptiEnableDomain, (uint32_t on, void *subscriber, CallbackDomain domain))           \
    FUNCTION(cuptiGetContextId, (void *context, uint32_t *number))                                \
    FUNCTION(cuptiActivityRegisterTimestampCallback, (uint64_t (*now)(void)))                     \
    FUNCTION(cuptiActivityRegisterCallbacks, (BufferRequest *request, BufferReturn *give_back))   \
    FUNCTION(cuptiActivityEnable, (ActivityKind kind))                                            \
    FUNCTION(cuptiActivityFlushAll, (uint32_t flags))                                             \
    FUNCTION(cuptiActivityGetNextRecord, (uint8_t *buffer, size_t filled, ActivityKind **record)) \
    FUNCTION(cuptiActivityGetNumDroppedRecords, (void *context, uint32_t stream, size_t *count))

#define DRIVER_FUNCTIONS(FUNCTION)                                            \
    FUNCTION(cuDriverGetVersion, (int *version))                              \
    FUNCTION(cuCtxGetDevice, (int *device))                                   \
    FUNCTION(cuDeviceGetAttribute, (int *value, DeviceAttribute, int device)) \
    FUNCTION(cuDeviceGetName, (char *name, int room, int device))             \
    FUNCTION(cuDeviceTotalMem_v2, (size_t *bytes, int device))

// clang-format on
