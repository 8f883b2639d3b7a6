#include "probe/vulkan/readback.h"

#include "probe/core/stream.h"
#include "probe/vulkan/device.h"

#include <stdlib.h>

// Sizes are powers of two. Small ones share a slab, since a device allows few allocations.
enum {
    SMALLEST_SIZE = 1 << 10,
    SMALLEST_SLAB = 64 << 10
};

struct ReadbackSlab {
    ReadbackSlab *next;
    VkBuffer buffer;
    VkDeviceMemory memory;
    void *mapped;
    Readback parts[SMALLEST_SLAB / SMALLEST_SIZE];
};

static VkDeviceSize size_of_class(int size_class) {
    return (VkDeviceSize)SMALLEST_SIZE << size_class;
}

static int find_memory_type(const Device *device, uint32_t allowed, VkMemoryPropertyFlags wanted) {
    for (uint32_t type = 0; type < device->memory.memoryTypeCount; type++) {
        if ((allowed >> type & 1) &&
            (device->memory.memoryTypes[type].propertyFlags & wanted) == wanted) {
            return (int)type;
        }
    }
    return -1;
}

static bool back_with_memory(Device *device, ReadbackSlab *slab) {
    const VkMemoryPropertyFlags coherent =
        VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    const DeviceDispatch *next = &device->next;
    VkMemoryRequirements needs;
    next->GetBufferMemoryRequirements(device->handle, slab->buffer, &needs);

    int type = find_memory_type(device, needs.memoryTypeBits,
                                coherent | VK_MEMORY_PROPERTY_HOST_CACHED_BIT);
    type = type >= 0 ? type : find_memory_type(device, needs.memoryTypeBits, coherent);
    VkMemoryAllocateInfo info = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
        .allocationSize = needs.size,
        .memoryTypeIndex = (uint32_t)type,
    };

    VkDeviceMemory memory;
    if (type < 0 || next->AllocateMemory(device->handle, &info, NULL, &memory) != VK_SUCCESS) {
        return false;
    }
    slab->memory = memory;
    device->budgets.own_bytes[device->memory.memoryTypes[type].heapIndex] += (int64_t)needs.size;
    return next->BindBufferMemory(device->handle, slab->buffer, memory, 0) == VK_SUCCESS &&
           next->MapMemory(device->handle, memory, 0, VK_WHOLE_SIZE, 0, &slab->mapped) ==
               VK_SUCCESS;
}

static void destroy_slab(const Device *device, ReadbackSlab *slab) {
    device->next.DestroyBuffer(device->handle, slab->buffer, NULL);
    device->next.FreeMemory(device->handle, slab->memory, NULL);
    free(slab);
}

static ReadbackSlab *create_slab(Device *device, VkDeviceSize size) {
    VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .size = size,
        .usage = VK_BUFFER_USAGE_TRANSFER_DST_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT,
    };
    ReadbackSlab *slab = calloc(1, sizeof *slab);
    if (!slab || device->next.CreateBuffer(device->handle, &info, NULL, &slab->buffer) < 0) {
        free(slab);
        return NULL;
    }
    if (!back_with_memory(device, slab)) {
        destroy_slab(device, slab);
        return NULL;
    }

    add_overhead(OVERHEAD_VIDEO_MEMORY, (int64_t)size);
    return slab;
}

static void make_spare(ReadbackStore *store, Readback *readback) {
    readback->next = store->spare[readback->size_class];
    store->spare[readback->size_class] = readback;
}

static void add_slab(Device *device, int size_class) {
    VkDeviceSize size = size_of_class(size_class);
    VkDeviceSize part_count = size < SMALLEST_SLAB ? SMALLEST_SLAB / size : 1;
    ReadbackSlab *slab = create_slab(device, size * part_count);
    if (!slab) {
        return;
    }
    slab->next = device->readbacks.slabs;
    device->readbacks.slabs = slab;

    for (size_t index = 0; index < part_count; index++) {
        slab->parts[index] = (Readback){
            .buffer = slab->buffer,
            .offset = index * size,
            .mapped = (char *)slab->mapped + index * size,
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
        destroy_slab(device, slab);
    }
}
