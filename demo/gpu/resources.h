// Buffers and images, each with an allocation of its own.
#pragma once

#include "gpu/gpu.h"

VkDeviceMemory gpu_allocate(const Gpu *gpu, VkMemoryRequirements needs,
                            VkMemoryPropertyFlags flags);

typedef struct {
    VkBuffer handle;
    VkDeviceMemory memory;
    void *mapped;
} Buffer;

// In coherent host-visible memory. `name` may be NULL.
Buffer buffer_create(const Gpu *gpu, const char *name, VkDeviceSize size, VkBufferUsageFlags usage);

// In the GPU's own memory, and not mapped.
Buffer buffer_create_on_device(const Gpu *gpu, VkDeviceSize size, VkBufferUsageFlags usage);
void buffer_destroy(const Gpu *gpu, Buffer *buffer);

// Zeros give one layer and one sample of R8G8B8A8_UNORM, to render to and copy from.
typedef struct {
    const char *name;
    VkExtent2D size;
    VkFormat format;
    VkImageUsageFlags usage;
    uint32_t layers;
    VkSampleCountFlagBits samples;
} ImageOptions;

typedef struct {
    VkImage handle;
    VkImageView view;
    VkDeviceMemory memory;
    VkExtent2D size;
    VkImageSubresourceRange range;
} Image;

// Gives it a handle and memory, but no view.
void image_allocate(const Gpu *gpu, Image *image, const VkImageCreateInfo *info, const char *name,
                    VkMemoryPropertyFlags properties);

Image image_create(const Gpu *gpu, const ImageOptions *options);
void image_destroy(const Gpu *gpu, Image *image);

// A layout change behind a full barrier.
void image_transition(VkCommandBuffer commands, const Image *image, VkImageLayout from,
                      VkImageLayout to);

// Copies an image in TRANSFER_SRC_OPTIMAL layout, for the host to read.
void image_copy_to(VkCommandBuffer commands, const Image *image, const Buffer *buffer);
