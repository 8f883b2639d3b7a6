#include "base/clock.h"
#include "base/memory.h"
#include "probe/cuda/mock.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#define AS_DECLARATION(name, parameters) int name parameters;
CUPTI_FUNCTIONS(AS_DECLARATION)

enum {
    RECORD_SIZE = 216,
    INVALID_PARAMETER = 1,
    NO_MORE_RECORDS = 12,
};

// clang-format off
static const char *const functions[] = {
    NULL, "cudaLaunchKernel", "cudaGetDevice", "cuCtxGetCurrent", "cuLaunchKernel",
    "cuLaunchKernelEx_ptsz", "cuGraphLaunch", "cuStreamBeginCapture_v2", "cuStreamEndCapture",
    "cuMemcpyHtoDAsync_v2", "cuMemcpyDtoH_v2", "cuMemcpyPeerAsync", "cuMemsetD8Async",
    "cuStreamSynchronize", "cuLibraryLoadData", "cuLibraryGetKernel", "cuMemAlloc_v2",
    "cuMemAllocPitch_v2", "cuMemAllocManaged", "cuMemHostAlloc", "cuMemAllocAsync", "cuMemFree_v2",
    "cuMemFreeHost", "cuMemFreeAsync", "cuMemCreate", "cuMemRelease", "cuMemMap", "cuMemUnmap",
    "cuArrayCreate_v2", "cuMipmappedArrayCreate", "cuArrayDestroy",
};
// clang-format on

static CuptiCallback *callback;
static bool enabled[DOMAIN_RESOURCE + 1][COUNT_OF(functions)];
static uint64_t enabled_kinds;
static uint64_t (*client_clock)(void);
static _Atomic uint32_t last_correlation;
static int the_context;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static BufferRequest *request_buffer;
static BufferReturn *return_buffer;
static uint8_t *buffer;
static size_t buffer_size;
static size_t buffer_filled;

static long setting(const char *name, long otherwise) {
    const char *value = getenv(name);
    return value ? strtol(value, NULL, 10) : otherwise;
}

int cuptiGetVersion(uint32_t *version) {
    *version = (uint32_t)setting("MOCK_CUPTI_VERSION", 130001);
    return 0;
}

int cuptiGetResultString(int result, const char **text) {
    *text = result ? "MOCK_FAILURE" : "MOCK_SUCCESS";
    return 0;
}

int cuptiSubscribe(void **subscriber, CuptiCallback *function, void *user) {
    int result = (int)setting("MOCK_CUPTI_SUBSCRIBE", 0);
    callback = result ? NULL : function;
    *subscriber = user;
    return result;
}

int cuptiUnsubscribe(void *subscriber) {
    (void)subscriber;
    callback = NULL;
    return 0;
}

int cuptiGetCallbackName(CallbackDomain domain, uint32_t id, const char **name) {
    (void)domain;
    *name = id < COUNT_OF(functions) ? functions[id] : NULL;
    return *name ? 0 : INVALID_PARAMETER;
}

int cuptiEnableCallback(uint32_t on, void *subscriber, CallbackDomain domain, uint32_t id) {
    (void)subscriber;
    enabled[domain][id] = on;
    return 0;
}

int cuptiEnableDomain(uint32_t on, void *subscriber, CallbackDomain domain) {
    (void)subscriber;
    memset(enabled[domain], on != 0, sizeof enabled[domain]);
    return 0;
}

int cuptiGetContextId(void *context, uint32_t *number) {
    *number = MOCK_CONTEXT;
    return context == &the_context ? 0 : INVALID_PARAMETER;
}

// Too late to have any effect once a kind is enabled.
int cuptiActivityRegisterTimestampCallback(uint64_t (*now)(void)) {
    client_clock = enabled_kinds ? NULL : now;
    return 0;
}

int cuptiActivityRegisterCallbacks(BufferRequest *request, BufferReturn *give_back) {
    request_buffer = request;
    return_buffer = give_back;
    return 0;
}

int cuptiActivityEnable(ActivityKind kind) {
    enabled_kinds |= UINT64_C(1) << kind;
    return 0;
}

static void deliver(void) {
    if (buffer) {
        return_buffer(NULL, 0, buffer, buffer_size, buffer_filled);
    }
    buffer = NULL;
    buffer_size = buffer_filled = 0;
}

int cuptiActivityFlushAll(uint32_t flags) {
    (void)flags;
    pthread_mutex_lock(&lock);
    deliver();
    pthread_mutex_unlock(&lock);
    return 0;
}

int cuptiActivityGetNextRecord(uint8_t *bytes, size_t filled, ActivityKind **record) {
    uint8_t *next = *record ? (uint8_t *)*record + RECORD_SIZE : bytes;
    *record = (ActivityKind *)next;
    return next < bytes + filled ? 0 : NO_MORE_RECORDS;
}

int cuptiActivityGetNumDroppedRecords(void *context, uint32_t stream, size_t *count) {
    (void)context, (void)stream;
    static bool told;
    long dropped = setting("MOCK_CUPTI_DROPPED", 0);
    *count = told ? 0 : (size_t)dropped;
    told = true;
    return dropped < 0 ? INVALID_PARAMETER : 0;
}

static void announce(const MockCall *call) {
    if (callback && enabled[call->domain][call->function]) {
        callback(NULL, call->domain, call->function, &call->data);
    }
}

MockCall mock_enter(const char *function, const void *parameters) {
    MockCall call = {
        .domain = strncmp(function, "cuda", 4) == 0 ? DOMAIN_RUNTIME : DOMAIN_DRIVER,
        .function = 1,
        .data = {.function = function, .parameters = parameters, .context = &the_context},
    };
    while (strcmp(functions[call.function], function) != 0) {
        call.function++;
    }

    call.data.correlation = ++last_correlation;
    announce(&call);
    return call;
}

void mock_exit(MockCall *call, int result) {
    call->data.site = !SITE_ENTER;
    call->data.result = &result;
    announce(call);
    call->data.result = NULL;
}

uint64_t mock_time(void) {
    return client_clock ? client_clock() : (uint64_t)clock_read(CLOCK_REALTIME);
}

bool mock_is_enabled(ActivityKind kind) {
    return enabled_kinds >> kind & 1;
}

void mock_report(const void *record, size_t size) {
    pthread_mutex_lock(&lock);
    if (mock_is_enabled(*(const ActivityKind *)record)) {
        if (buffer_filled + RECORD_SIZE > buffer_size) {
            size_t most_records;
            deliver();
            request_buffer(&buffer, &buffer_size, &most_records);
        }
        memcpy(buffer + buffer_filled, record, size);
        buffer_filled += RECORD_SIZE;
    }
    pthread_mutex_unlock(&lock);
}

void mock_change_resource(uint32_t id, void *change) {
    ((ResourceChange *)change)->context = &the_context;
    if (callback && enabled[DOMAIN_RESOURCE][id]) {
        callback(NULL, DOMAIN_RESOURCE, id, change);
    }
}

void mock_destroy_context(void) {
    mock_change_resource(RESOURCE_CONTEXT_ENDING, &(ResourceChange){0});
}

void mock_take_over(void) {
    pthread_mutex_lock(&lock);
    deliver();
    enabled_kinds = 0;
    pthread_mutex_unlock(&lock);
}
