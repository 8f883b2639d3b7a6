#include "probe/vulkan/hud/keepsake.h"

#include "probe/vulkan/usage.h"

// Only the order within one queue keeps a frame from pasting pixels that another is taking. The
// buffer has room for any panel, and its pages cost nothing until they are used.
void keepsake_create(Keepsake *keepsake, const Queue *queue, const Swapchain *swapchain) {
    const ImageShape *shape = &swapchain->shape;
    if (keeps_hud_pixels(queue->device, swapchain->usage) &&
        queue->family->properties.queueCount == 1) {
        VkDeviceSize texels = (VkDeviceSize)shape->extent.width * shape->extent.height;
        own_buffer_create(queue->device, &keepsake->pixels, texels * format_size(shape->format),
                          FOR_READBACK);
    }
}

// The barrier covers the buffer too.
static void change_layout(const Device *device, VkCommandBuffer commands, VkImage image,
                          VkImageLayout from, VkImageLayout to) {
    VkMemoryBarrier everything = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
        .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
        .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
    };
    VkImageMemoryBarrier change = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
        .srcAccessMask = everything.srcAccessMask,
        .dstAccessMask = everything.dstAccessMask,
        .oldLayout = from,
        .newLayout = to,
        .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .image = image,
        .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1},
    };
    device->next.CmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                                    VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 1, &everything, 0, NULL,
                                    1, &change);
}

static VkBufferImageCopy region_of(VkRect2D area) {
    return (VkBufferImageCopy){
        .imageSubresource = {.aspectMask = VK_IMAGE_ASPECT_COLOR_BIT, .layerCount = 1},
        .imageOffset = {area.offset.x, area.offset.y, 0},
        .imageExtent = {area.extent.width, area.extent.height, 1},
    };
}

void keepsake_record_taking(const Keepsake *keepsake, const Device *device,
                            VkCommandBuffer commands, VkImage image, VkRect2D area) {
    const VkImageLayout layout = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
    VkBufferImageCopy region = region_of(area);
    change_layout(device, commands, image, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR, layout);
    device->next.CmdCopyImageToBuffer(commands, image, layout, keepsake->pixels.handle, 1, &region);
    change_layout(device, commands, image, layout, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
}

void keepsake_record_pasting(const Keepsake *keepsake, const Device *device,
                             VkCommandBuffer commands, VkImage image, VkRect2D area) {
    const VkImageLayout layout = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    VkBufferImageCopy region = region_of(area);
    change_layout(device, commands, image, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR, layout);
    device->next.CmdCopyBufferToImage(commands, keepsake->pixels.handle, image, layout, 1, &region);
    change_layout(device, commands, image, layout, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
}
