#include "probe/vulkan/usage.h"

#include "probe/core/hud.h"
#include "probe/vulkan/chain.h"
#include "probe/vulkan/hooks.h"

// VkBufferUsageFlags2CreateInfo, which is newer than the oldest headers that Strobo builds with.
#define WIDE_USAGE_TYPE ((VkStructureType)1000470006)

#define COPYING (VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT)

typedef struct {
    VkStructureType sType;
    const void *pNext;
    uint64_t usage;
} WideUsage;

uint64_t buffer_usage(const VkBufferCreateInfo *info) {
    const WideUsage *wide = chain_find(info, WIDE_USAGE_TYPE);
    return wide ? wide->usage : info->usage;
}

void patch_buffer(Arena *arena, const Device *device, VkBufferCreateInfo *info) {
    if (!device->abilities.reads_indirect_arguments ||
        !(buffer_usage(info) & VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT)) {
        return;
    }

    WideUsage *wide = chain_edit(arena, info, WIDE_USAGE_TYPE);
    if (wide) {
        wide->usage |= VK_BUFFER_USAGE_TRANSFER_SRC_BIT;
    }
    info->usage |= VK_BUFFER_USAGE_TRANSFER_SRC_BIT;
}

// See hud/keepsake.h.
static bool wants_hud_pixels(const Device *device) {
    return device_is_software(device) && hud_board();
}

// Every target gets it, since an imageless framebuffer does not tell a swapchain's from others.
static VkImageUsageFlags added_usage(const Device *device) {
    bool captures = device->abilities.captures & (CAPTURE_FRAMEBUFFER | CAPTURE_TARGETS);
    return wants_hud_pixels(device) ? COPYING : captures ? VK_IMAGE_USAGE_TRANSFER_SRC_BIT : 0;
}

// A transient attachment may have no other usage (VUID-VkImageCreateInfo-usage-00963).
static VkImageUsageFlags patched_usage(const Device *device, VkImageUsageFlags usage) {
    const VkImageUsageFlags targets =
        VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
    bool wanted = (usage & targets) && !(usage & VK_IMAGE_USAGE_TRANSIENT_ATTACHMENT_BIT);
    return wanted ? usage | added_usage(device) : usage;
}

// An image that is shared outside the device must stay as the other side expects it.
void patch_image(const Device *device, VkImageCreateInfo *info) {
    const VkExternalMemoryImageCreateInfo *external =
        chain_find(info, VK_STRUCTURE_TYPE_EXTERNAL_MEMORY_IMAGE_CREATE_INFO);
    if (info->tiling != VK_IMAGE_TILING_DRM_FORMAT_MODIFIER_EXT &&
        !(external && external->handleTypes)) {
        info->usage = patched_usage(device, info->usage);
    }
}

bool keeps_hud_pixels(const Device *device, VkImageUsageFlags usage) {
    return wants_hud_pixels(device) && (usage & COPYING) == COPYING;
}

void patch_swapchain(const Device *device, VkSwapchainCreateInfoKHR *info) {
    // Every surface allows this one.
    if (hud_board()) {
        info->imageUsage |= VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
    }

    VkSurfaceCapabilitiesKHR surface;
    VkImageUsageFlags wanted = patched_usage(device, info->imageUsage);
    if (wanted != info->imageUsage &&
        device->instance->next.GetPhysicalDeviceSurfaceCapabilitiesKHR(
            device->physical, info->surface, &surface) == VK_SUCCESS) {
        info->imageUsage |= wanted & surface.supportedUsageFlags;
    }
}

// An imageless framebuffer states its images' usage (VUID-VkRenderPassBeginInfo-framebuffer-04627).
void patch_framebuffer(Arena *arena, const Device *device, VkFramebufferCreateInfo *info) {
    VkFramebufferAttachmentsCreateInfo *all =
        added_usage(device)
            ? chain_edit(arena, info, VK_STRUCTURE_TYPE_FRAMEBUFFER_ATTACHMENTS_CREATE_INFO)
            : NULL;
    VkFramebufferAttachmentImageInfo *images =
        all ? arena_try_allocate(arena, all->attachmentImageInfoCount * sizeof *images) : NULL;
    if (!images) {
        return;
    }

    for (uint32_t index = 0; index < all->attachmentImageInfoCount; index++) {
        images[index] = all->pAttachmentImageInfos[index];
        images[index].usage = patched_usage(device, images[index].usage);
    }
    all->pAttachmentImageInfos = images;
}

// A view that states its usage must still match what such a framebuffer says.
void patch_view(Arena *arena, const Device *device, VkImageUsageFlags of_image,
                VkImageViewCreateInfo *info) {
    VkImageViewUsageCreateInfo *stated =
        added_usage(device)
            ? chain_edit(arena, info, VK_STRUCTURE_TYPE_IMAGE_VIEW_USAGE_CREATE_INFO)
            : NULL;
    if (stated) {
        stated->usage |= patched_usage(device, stated->usage) & of_image;
    }
}

// A program may size an image's memory before it makes the image.
static VKAPI_ATTR void VKAPI_CALL get_image_needs(VkDevice handle,
                                                  const VkDeviceImageMemoryRequirements *question,
                                                  VkMemoryRequirements2 *needs) {
    Device *device = device_of(handle);
    VkImageCreateInfo image = *question->pCreateInfo;
    VkDeviceImageMemoryRequirements patched = *question;
    patch_image(device, &image);
    patched.pCreateInfo = &image;
    device->next.GetDeviceImageMemoryRequirements(handle, &patched, needs);
}

const Hook usage_hooks[] = {
    HOOK(GetDeviceImageMemoryRequirements, get_image_needs),
    {0},
};
