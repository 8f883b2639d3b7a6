#include "probe/vulkan/readback.h"

#include "probe/vulkan/device.h"

#include <stdlib.h>

// Sizes are powers of two. Small ones share a slab, since a device allows few allocations.
enum {
    SMALLEST_SIZE = 1 << 10,
    SMALLEST_SLAB = 64 << 10
};

struct ReadbackSlab {
    ReadbackSlab *next;
    OwnBuffer buffer;
    Readback parts[SMALLEST_SLAB / SMALLEST_SIZE];
};

static VkDeviceSize size_of_class(int size_class) {
    return (VkDeviceSize)SMALLEST_SIZE << size_class;
}

static void make_spare(ReadbackStore *store, Readback *readback) {
    readback->next = store->spare[readback->size_class];
    store->spare[readback->size_class] = readback;
}

static void add_slab(Device *device, int size_class) {
    VkDeviceSize size = size_of_class(size_class);
    VkDeviceSize part_count = size < SMALLEST_SLAB ? SMALLEST_SLAB / size : 1;
    ReadbackSlab *slab = calloc(1, sizeof *slab);
    if (!slab || !own_buffer_create(device, &slab->buffer, size * part_count, FOR_READBACK)) {
        free(slab);
        return;
    }
    slab->next = device->readbacks.slabs;
    device->readbacks.slabs = slab;

    for (size_t index = 0; index < part_count; index++) {
        slab->parts[index] = (Readback){
            .buffer = slab->buffer.handle,
            .offset = index * size,
            .mapped = (char *)slab->buffer.mapped + index * size,
            .size_class = size_class,
        };
        make_spare(&device->readbacks, &slab->parts[index]);
    }
}

Readback *readback_borrow(Device *device, VkDeviceSize size) {
    int size_class = 0;
    while (size_of_class(size_class) < size) {
        if (++size_class == READBACK_SIZE_CLASSES) {
            return NULL;
        }
    }

    ReadbackStore *store = &device->readbacks;
    pthread_mutex_lock(&store->lock);
    if (!store->spare[size_class]) {
        add_slab(device, size_class);
    }

    Readback *readback = store->spare[size_class];
    if (readback) {
        store->spare[size_class] = readback->next;
        readback->next = NULL;
    }
    pthread_mutex_unlock(&store->lock);
    return readback;
}

void readback_return(Device *device, Readback *readbacks) {
    if (!readbacks) {
        return;
    }

    pthread_mutex_lock(&device->readbacks.lock);
    while (readbacks) {
        Readback *readback = readbacks;
        readbacks = readback->next;
        make_spare(&device->readbacks, readback);
    }
    pthread_mutex_unlock(&device->readbacks.lock);
}

void readbacks_free(Device *device) {
    while (device->readbacks.slabs) {
        ReadbackSlab *slab = device->readbacks.slabs;
        device->readbacks.slabs = slab->next;
        own_buffer_destroy(device, &slab->buffer);
        free(slab);
    }
}
