#include "probe/cuda/memory.h"

#include "probe/core/handles.h"
#include "probe/core/stack.h"
#include "probe/core/stream.h"
#include "probe/cuda/hooks.h"

#include <stdlib.h>

static HandleMap objects; // Backed

BackedInfo requested_memory(const ApiCall *call, const char *kind, HeapKind heap, size_t size) {
    const Context *context = context_of_call(call);
    StatePair origin = {"function", intern_text(call->function)};
    return (BackedInfo){
        .device = context->device,
        .heap = context->heaps[heap],
        .kind = kind,
        .size = (int64_t)size,
        .state = intern_pairs(&origin, 1),
    };
}

bool was_allocated(const ApiCall *call, const BackedInfo *info) {
    if (*call->result == RESULT_OUT_OF_MEMORY) {
        publish_memory_action(info->heap, "failed", info->size, current_stack());
    }
    return succeeded(call);
}

void memory_made(const ApiCall *call, const uint64_t *key, const BackedInfo *info) {
    if (!was_allocated(call, info) || !*key) {
        return;
    }

    // What a destroyed context left behind stays alive in the trace, as a leak.
    free(handles_take_object(&objects, *key));
    Backed object = backed_create(info);
    if (!handles_put_copy(&objects, *key, &object, sizeof object)) {
        count_loss(LOSS_LIFETIME, 1);
    }
}

void before_free(const ApiCall *call) {
    const FreeParameters *parameters = call->parameters;
    Backed *object = handles_take_object(&objects, parameters->address);
    if (object) {
        backed_destroy(*object);
        free(object);
    }
}

static void buffer_made(const ApiCall *call, HeapKind heap) {
    const AllocateParameters *parameters = call->parameters;
    BackedInfo info = requested_memory(call, "buffer", heap, parameters->size);
    memory_made(call, parameters->address, &info);
}

static void after_device_allocation(const ApiCall *call) {
    buffer_made(call, HEAP_DEVICE);
}

static void after_managed_allocation(const ApiCall *call) {
    buffer_made(call, HEAP_MANAGED);
}

static void after_pinned_allocation(const ApiCall *call) {
    buffer_made(call, HEAP_PINNED);
}

static void after_pitched_allocation(const ApiCall *call) {
    const PitchParameters *parameters = call->parameters;
    size_t pitch = succeeded(call) ? *parameters->pitch : parameters->width;
    BackedInfo info = requested_memory(call, "buffer", HEAP_DEVICE, pitch * parameters->height);
    memory_made(call, parameters->address, &info);
}

const DriverHook cuda_memory_hooks[] = {
    {"cuMemAlloc_v2", .after = after_device_allocation},
    {"cuMemAllocAsync*", .after = after_device_allocation},
    {"cuMemAllocFromPoolAsync*", .after = after_device_allocation},
    {"cuMemAllocPitch_v2", .after = after_pitched_allocation},
    {"cuMemAllocManaged", .after = after_managed_allocation},
    {"cuMemAllocHost_v2", .after = after_pinned_allocation},
    {"cuMemHostAlloc*", .after = after_pinned_allocation},
    {"cuMemFree_v2", .before = before_free},
    {"cuMemFreeAsync*", .before = before_free},
    {"cuMemFreeHost", .before = before_free},
    {0},
};
