#include "gpu/resources.h"

static VkDeviceMemory allocate_with(const Gpu *gpu, VkMemoryRequirements needs,
                                    VkMemoryPropertyFlags flags, const void *chain) {
    VkPhysicalDeviceMemoryProperties properties;
    vkGetPhysicalDeviceMemoryProperties(gpu->physical, &properties);

    uint32_t type = 0;
    while (type < properties.memoryTypeCount &&
           !((needs.memoryTypeBits >> type & 1) &&
             (properties.memoryTypes[type].propertyFlags & flags) == flags)) {
        type++;
    }
    CHECK(type < properties.memoryTypeCount ? VK_SUCCESS : VK_ERROR_FEATURE_NOT_PRESENT);

    VkMemoryAllocateInfo info = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
        .pNext = chain,
        .allocationSize = needs.size,
        .memoryTypeIndex = type,
    };
    VkDeviceMemory memory;
    CHECK(vkAllocateMemory(gpu->device, &info, NULL, &memory));
    return memory;
}

VkDeviceMemory gpu_allocate(const Gpu *gpu, VkMemoryRequirements needs,
                            VkMemoryPropertyFlags flags) {
    return allocate_with(gpu, needs, flags, NULL);
}

static Buffer buffer_create_in(const Gpu *gpu, VkDeviceSize size, VkBufferUsageFlags usage,
                               VkMemoryPropertyFlags flags) {
    VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size, .usage = usage};
    Buffer buffer = {0};
    CHECK(vkCreateBuffer(gpu->device, &info, NULL, &buffer.handle));

    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(gpu->device, buffer.handle, &needs);
    VkMemoryAllocateFlagsInfo addressable = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
        .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT,
    };
    buffer.memory = allocate_with(
        gpu, needs, flags, usage & VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT ? &addressable : NULL);
    CHECK(vkBindBufferMemory(gpu->device, buffer.handle, buffer.memory, 0));
    return buffer;
}

Buffer buffer_create(const Gpu *gpu, const char *name, VkDeviceSize size,
                     VkBufferUsageFlags usage) {
    Buffer buffer = buffer_create_in(gpu, size, usage,
                                     VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT |
                                         VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    gpu_name(gpu, VK_OBJECT_TYPE_BUFFER, (uint64_t)buffer.handle, name);
    CHECK(vkMapMemory(gpu->device, buffer.memory, 0, VK_WHOLE_SIZE, 0, &buffer.mapped));
    return buffer;
}

Buffer buffer_create_on_device(const Gpu *gpu, VkDeviceSize size, VkBufferUsageFlags usage) {
    return buffer_create_in(gpu, size, usage, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
}

void buffer_destroy(const Gpu *gpu, Buffer *buffer) {
    vkDestroyBuffer(gpu->device, buffer->handle, NULL);
    vkFreeMemory(gpu->device, buffer->memory, NULL);
}

static void create_view(const Gpu *gpu, Image *image, const VkImageCreateInfo *made) {
    bool is_depth = made->format == VK_FORMAT_D16_UNORM || made->format == VK_FORMAT_D32_SFLOAT;
    image->range = (VkImageSubresourceRange){
        .aspectMask = is_depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT,
        .levelCount = 1,
        .layerCount = made->arrayLayers,
    };

    VkImageViewCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .image = image->handle,
        .viewType = made->arrayLayers > 1 ? VK_IMAGE_VIEW_TYPE_2D_ARRAY : VK_IMAGE_VIEW_TYPE_2D,
        .format = made->format,
        .subresourceRange = image->range,
    };
    CHECK(vkCreateImageView(gpu->device, &info, NULL, &image->view));
}

void image_allocate(const Gpu *gpu, Image *image, const VkImageCreateInfo *info, const char *name,
                    VkMemoryPropertyFlags properties) {
    CHECK(vkCreateImage(gpu->device, info, NULL, &image->handle));
    gpu_name(gpu, VK_OBJECT_TYPE_IMAGE, (uint64_t)image->handle, name);

    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(gpu->device, image->handle, &needs);
    image->memory = gpu_allocate(gpu, needs, properties);
    CHECK(vkBindImageMemory(gpu->device, image->handle, image->memory, 0));
}

Image image_create(const Gpu *gpu, const ImageOptions *options) {
    VkImageCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = options->format ? options->format : VK_FORMAT_R8G8B8A8_UNORM,
        .extent = {options->size.width, options->size.height, 1},
        .mipLevels = 1,
        .arrayLayers = options->layers ? options->layers : 1,
        .samples = options->samples ? options->samples : VK_SAMPLE_COUNT_1_BIT,
        .usage = options->usage
                     ? options->usage
                     : VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT,
    };
    Image image = {.size = options->size};
    image_allocate(gpu, &image, &info, options->name, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    create_view(gpu, &image, &info);
    return image;
}

void image_destroy(const Gpu *gpu, Image *image) {
    vkDestroyImageView(gpu->device, image->view, NULL);
    vkDestroyImage(gpu->device, image->handle, NULL);
    vkFreeMemory(gpu->device, image->memory, NULL);
}

void image_transition(VkCommandBuffer commands, const Image *image, VkImageLayout from,
                      VkImageLayout to) {
    VkImageMemoryBarrier barrier = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
        .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
        .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
        .oldLayout = from,
        .newLayout = to,
        .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .image = image->handle,
        .subresourceRange = image->range,
    };
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, NULL, 0, NULL, 1, &barrier);
}

void image_copy_to(VkCommandBuffer commands, const Image *image, const Buffer *buffer) {
    VkBufferImageCopy region = {
        .imageSubresource = {.aspectMask = image->range.aspectMask,
                             .layerCount = image->range.layerCount},
        .imageExtent = {image->size.width, image->size.height, 1},
    };
    vkCmdCopyImageToBuffer(commands, image->handle, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                           buffer->handle, 1, &region);

    VkMemoryBarrier to_host = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
        .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
        .dstAccessMask = VK_ACCESS_HOST_READ_BIT,
    };
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
                         &to_host, 0, NULL, 0, NULL);
}
