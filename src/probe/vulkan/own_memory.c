#include "probe/vulkan/own_memory.h"

#include "probe/core/stream.h"
#include "probe/vulkan/device.h"

#define MAPPABLE (VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT)

typedef struct {
    VkMemoryPropertyFlags required;
    VkMemoryPropertyFlags preferred;
    bool has_address;
} Placement;

static int find_type(const Device *device, uint32_t allowed, VkMemoryPropertyFlags wanted) {
    for (uint32_t type = 0; type < device->memory.memoryTypeCount; type++) {
        if ((allowed >> type & 1) &&
            (device->memory.memoryTypes[type].propertyFlags & wanted) == wanted) {
            return (int)type;
        }
    }
    return -1;
}

// The overhead that is reported is the most that we have held at once.
static void account(Device *device, uint32_t heap, int64_t change) {
    static _Atomic int64_t held;
    static _Atomic int64_t peak;
    device->budgets.own_bytes[heap] += change;

    int64_t now = atomic_fetch_add(&held, change) + change;
    int64_t known = peak;
    while (now > known && !atomic_compare_exchange_weak(&peak, &known, now)) {
    }
    add_overhead(OVERHEAD_VIDEO_MEMORY, now > known ? now - known : 0);
}

static bool allocate_own(Device *device, OwnMemory *memory, VkMemoryRequirements needs,
                         Placement placement) {
    int type = find_type(device, needs.memoryTypeBits, placement.required | placement.preferred);
    type = type >= 0 ? type : find_type(device, needs.memoryTypeBits, placement.required);
    VkMemoryAllocateFlagsInfo flags = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
        .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT,
    };
    VkMemoryAllocateInfo info = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
        .pNext = placement.has_address ? &flags : NULL,
        .allocationSize = needs.size,
        .memoryTypeIndex = (uint32_t)type,
    };

    VkDeviceMemory handle;
    if (type < 0 ||
        device->next.AllocateMemory(device->handle, &info, NULL, &handle) != VK_SUCCESS) {
        return false;
    }
    *memory = (OwnMemory){handle, needs.size, device->memory.memoryTypes[type].heapIndex};
    account(device, memory->heap, (int64_t)memory->size);
    return true;
}

static void free_own(Device *device, const OwnMemory *memory) {
    device->next.FreeMemory(device->handle, memory->handle, NULL);
    account(device, memory->heap, -(int64_t)memory->size);
}

static bool back_buffer(Device *device, OwnBuffer *buffer, Placement placement) {
    const DeviceDispatch *next = &device->next;
    VkMemoryRequirements needs;
    next->GetBufferMemoryRequirements(device->handle, buffer->handle, &needs);
    if (!allocate_own(device, &buffer->memory, needs, placement) ||
        next->BindBufferMemory(device->handle, buffer->handle, buffer->memory.handle, 0) !=
            VK_SUCCESS) {
        return false;
    }

    if (placement.has_address) {
        VkBufferDeviceAddressInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO,
                                          .buffer = buffer->handle};
        buffer->address = next->GetBufferDeviceAddress(device->handle, &info);
    }
    return placement.required != MAPPABLE ||
           next->MapMemory(device->handle, buffer->memory.handle, 0, VK_WHOLE_SIZE, 0,
                           &buffer->mapped) == VK_SUCCESS;
}

bool own_buffer_create(Device *device, OwnBuffer *buffer, VkDeviceSize size,
                       BufferPurpose purpose) {
    static const Placement placements[] = {
        [FOR_READBACK] = {MAPPABLE, VK_MEMORY_PROPERTY_HOST_CACHED_BIT, false},
        [FOR_SHADER_INPUT] = {MAPPABLE, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, true},
        [FOR_BINDING_TABLES] = {MAPPABLE, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, true},
        [FOR_DRAWING] = {MAPPABLE, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, false},
        [FOR_SHADER_READBACK] = {MAPPABLE, VK_MEMORY_PROPERTY_HOST_CACHED_BIT, true},
        [FOR_SHADER_OUTPUT] = {0, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, true},
    };
    VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .size = size,
        .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT,
    };
    if (purpose == FOR_DRAWING) {
        info.usage |= VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT |
                      VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;
    }
    if (purpose == FOR_BINDING_TABLES) {
        info.usage |=
            VK_BUFFER_USAGE_SHADER_BINDING_TABLE_BIT_KHR | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT;
    }
    if (placements[purpose].has_address) {
        info.usage |=
            VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;
    }

    VkBuffer handle;
    bool created = device->next.CreateBuffer(device->handle, &info, NULL, &handle) == VK_SUCCESS;
    *buffer = (OwnBuffer){.handle = created ? handle : VK_NULL_HANDLE, .size = size};
    if (created && !back_buffer(device, buffer, placements[purpose])) {
        own_buffer_destroy(device, buffer);
    }
    return buffer->handle;
}

bool own_image_create(Device *device, OwnImage *image, VkFormat format, VkExtent2D size,
                      uint32_t layers) {
    VkImageCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = format,
        .extent = {size.width, size.height, 1},
        .mipLevels = 1,
        .arrayLayers = layers,
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .usage = VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT,
    };

    // Depth can be resolved only by a pass.
    info.usage |= format_has_depth(format) ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT : 0;

    VkImage handle;
    *image = (OwnImage){0};
    if (device->next.CreateImage(device->handle, &info, NULL, &handle) != VK_SUCCESS) {
        return false;
    }
    image->handle = handle;

    VkMemoryRequirements needs;
    device->next.GetImageMemoryRequirements(device->handle, handle, &needs);
    if (!allocate_own(device, &image->memory, needs,
                      (Placement){.preferred = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT}) ||
        device->next.BindImageMemory(device->handle, handle, image->memory.handle, 0) !=
            VK_SUCCESS) {
        own_image_destroy(device, image);
    }
    return image->handle;
}

void own_buffer_destroy(Device *device, OwnBuffer *buffer) {
    if (buffer->handle) {
        device->next.DestroyBuffer(device->handle, buffer->handle, NULL);
        free_own(device, &buffer->memory);
    }
    *buffer = (OwnBuffer){0};
}

void own_image_destroy(Device *device, OwnImage *image) {
    if (image->handle) {
        device->next.DestroyImage(device->handle, image->handle, NULL);
        free_own(device, &image->memory);
    }
    *image = (OwnImage){0};
}
