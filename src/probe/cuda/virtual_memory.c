// Physical memory that the program maps for itself, as PyTorch's expandable segments do. It lives
// until its handle is released and its last mapping is gone.
#include "probe/core/handles.h"
#include "probe/core/stream.h"
#include "probe/cuda/hooks.h"
#include "probe/cuda/memory.h"

#include <stdlib.h>

typedef struct {
    Backed backed;
    _Atomic int references;
} Physical;

typedef struct {
    Physical *physical;
    size_t size;
} Mapping;

static HandleMap physicals; // by handle
static HandleMap mappings;  // by address

static void release(Physical *physical) {
    if (physical && --physical->references == 0) {
        backed_destroy(physical->backed);
        free(physical);
    }
}

static void after_create(const ApiCall *call) {
    const CreateParameters *parameters = call->parameters;
    bool on_device = !parameters->properties || parameters->properties->location == LOCATION_DEVICE;
    BackedInfo info =
        requested_memory(call, "buffer", on_device ? HEAP_DEVICE : HEAP_PINNED, parameters->size);
    if (!was_allocated(call, &info)) {
        return;
    }

    Physical physical = {.backed = backed_create(&info), .references = 1};
    if (!handles_put_copy(&physicals, *parameters->handle, &physical, sizeof physical)) {
        count_loss(LOSS_LIFETIME, 1);
    }
}

static void before_release(const ApiCall *call) {
    const FreeParameters *parameters = call->parameters;
    release(handles_take_object(&physicals, parameters->address));
}

static void after_map(const ApiCall *call) {
    const MapParameters *parameters = call->parameters;
    Mapping mapping = {handles_get_object(&physicals, parameters->handle), parameters->size};
    if (succeeded(call) && mapping.physical &&
        handles_put_copy(&mappings, parameters->address, &mapping, sizeof mapping)) {
        mapping.physical->references++;
    }
}

// One call may unmap several mappings that lie end to end.
static void before_unmap(const ApiCall *call) {
    const UnmapParameters *parameters = call->parameters;
    uint64_t address = parameters->address;
    uint64_t end = address + parameters->size;

    for (Mapping *mapping; address < end && (mapping = handles_take_object(&mappings, address));) {
        address += mapping->size;
        release(mapping->physical);
        free(mapping);
    }
}

const DriverHook cuda_virtual_memory_hooks[] = {
    {"cuMemCreate", .after = after_create},
    {"cuMemRelease", .before = before_release},
    {"cuMemMap", .after = after_map},
    {"cuMemUnmap", .before = before_unmap},
    {0},
};
