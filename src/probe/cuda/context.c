#include "probe/cuda/context.h"

#include "cupti/loader.h"
#include "probe/core/directory.h"
#include "probe/core/facts.h"
#include "probe/core/handles.h"
#include "probe/core/intern.h"
#include "probe/core/stream.h"
#include "probe/cuda/unit.h"

#include <stdlib.h>

static const Context no_context;
static const Context *_Atomic newest = &no_context;

static pthread_mutex_t defining = PTHREAD_MUTEX_INITIALIZER;
static HandleMap by_handle;
static HandleMap by_number; // CUPTI's, plus one
static HandleMap queues;

static void describe_heaps(Context *context, size_t device_bytes) {
    static const char *const names[HEAP_KINDS] = {"device memory", "managed memory",
                                                  "pinned host memory"};
    for (HeapKind kind = 0; kind < HEAP_KINDS; kind++) {
        int64_t size = kind == HEAP_DEVICE && device_bytes ? (int64_t)device_bytes : MISSING;
        context->heaps[kind] = publish_heap(context->device, intern_text(names[kind]), size);
    }
}

typedef struct {
    int ordinal;
    char name[256];
    int driver_version;
    size_t bytes;
    ComputeUnitRow unit;
} Gpu;

static Gpu ask_driver(int ordinal) {
    Gpu gpu = {.ordinal = ordinal, .unit = cuda_unit_of(ordinal)};
    cupti.cuDeviceGetName(gpu.name, sizeof gpu.name - 1, ordinal);
    cupti.cuDriverGetVersion(&gpu.driver_version);
    cupti.cuDeviceTotalMem_v2(&gpu.bytes, ordinal);
    return gpu;
}

static void describe(Context *context, const Gpu *gpu) {
    context->device = publish_device((DeviceRow){
        .api = intern_text("cuda"),
        .name = intern_text(gpu->name),
        .driver = intern_format("CUDA %d.%d", gpu->driver_version / 1000,
                                gpu->driver_version % 1000 / 10),
    });
    publish_property(context->device, "ordinal", "%d", gpu->ordinal);
    describe_heaps(context, gpu->bytes);

    context->unit = gpu->unit;
    context->unit.device = context->device;
    publish(&context->unit);
    publish_notice(NOTICE_MISSING, "What capture cost leaves out the time that CUPTI adds to each "
                                   "CUDA call, which cannot be seen from outside it.");
}

// The driver is asked outside our lock, since another thread may be waiting for it inside the
// driver's.
static const Context *define(uint32_t number, int ordinal) {
    Gpu gpu = ask_driver(ordinal);

    pthread_mutex_lock(&defining);
    Context *context = handles_get_object(&by_number, number + UINT64_C(1));
    if (!context && (context = malloc(sizeof *context))) {
        describe(context, &gpu);
        handles_put_object(&by_number, number + UINT64_C(1), context);
        directory_add_device(ordinal, context->device);
        newest = context;
    }
    pthread_mutex_unlock(&defining);
    return context ? context : &no_context;
}

// A few functions, such as cuMemCreate, need no current context.
const Context *context_of_call(const ApiCall *call) {
    const Context *context =
        call->context ? handles_get_object(&by_handle, (uintptr_t)call->context) : newest;
    if (context) {
        return context;
    }

    uint32_t number;
    int ordinal;
    if (cupti.cuptiGetContextId(call->context, &number) != 0 ||
        cupti.cuCtxGetDevice(&ordinal) != 0) {
        return &no_context;
    }
    context = define(number, ordinal);
    handles_put_object(&by_handle, (uintptr_t)call->context, context);
    return context;
}

const Context *context_of_place(Place place) {
    const Context *context = handles_get_object(&by_number, place.context + UINT64_C(1));
    return context ? context : define(place.context, (int)place.device);
}

void cuda_context_end(void *handle) {
    const Context *context = handles_take_object(&by_handle, (uintptr_t)handle);
    if (context) {
        publish_retirement(context->device);
    }
}

Id queue_of_place(Place place) {
    uint64_t key = (place.context + UINT64_C(1)) << 32 | place.stream;
    Id queue = (Id)handles_get(&queues, key);
    if (!queue) {
        queue = new_id();
        handles_put(&queues, key, (uint64_t)queue);
        publish(&(QueueRow){
            .id = queue,
            .device = context_of_place(place)->device,
            .kind = intern_text("compute"),
            .name = intern_format("stream %u", place.stream),
        });
    }
    return queue;
}
