#include "probe/vulkan/readback.h"

#include "base/range.h"
#include "probe/vulkan/device.h"

#include <stdlib.h>

// Sizes are powers of two. They share slabs, since allocations are slow and a device allows few.
// A size that is in demand gets twice the parts each time, within a limit.
enum {
    SMALLEST_SIZE = 1 << 10,
    SMALLEST_SLAB = 64 << 10,
    LARGEST_SHARED_SLAB = 8 << 20,
    MOST_PARTS = SMALLEST_SLAB / SMALLEST_SIZE
};

struct ReadbackSlab {
    ReadbackSlab *next;
    OwnBuffer buffer;
    Readback parts[MOST_PARTS];
};

static VkDeviceSize size_of_class(int size_class) {
    return (VkDeviceSize)SMALLEST_SIZE << size_class;
}

static void make_spare(ReadbackStore *store, Readback *readback) {
    readback->next = store->spare[readback->size_class];
    store->spare[readback->size_class] = readback;
}

static VkDeviceSize parts_to_add(const ReadbackStore *store, int size_class) {
    int64_t size = (int64_t)size_of_class(size_class);
    int64_t wanted = larger(SMALLEST_SLAB / size, store->part_counts[size_class]);
    return (VkDeviceSize)larger(1,
                                smaller(wanted, smaller(MOST_PARTS, LARGEST_SHARED_SLAB / size)));
}

static void add_slab(Device *device, int size_class) {
    VkDeviceSize size = size_of_class(size_class);
    VkDeviceSize part_count = parts_to_add(&device->readbacks, size_class);
    ReadbackSlab *slab = calloc(1, sizeof *slab);
    if (!slab || !own_buffer_create(device, &slab->buffer, size * part_count, FOR_READBACK)) {
        free(slab);
        return;
    }
    slab->next = device->readbacks.slabs;
    device->readbacks.slabs = slab;
    device->readbacks.part_counts[size_class] += (uint32_t)part_count;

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
