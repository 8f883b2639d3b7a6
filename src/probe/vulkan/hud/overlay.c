#include "probe/vulkan/hud/overlay.h"
#include "probe/vulkan/own_commands.h"

#include "base/clock.h"

#define LONGEST_WAIT (2 * SECOND)

static bool is_srgb_format(VkFormat format) {
    return strstr(enum_name(vk_format_names, format), "_SRGB");
}

static HudEncoding encoding_of(const Swapchain *swapchain) {
    bool encodes = is_srgb_format(swapchain->shape.format);
    switch (swapchain->colour_space) {
    case VK_COLOR_SPACE_EXTENDED_SRGB_LINEAR_EXT:
        return HUD_SCRGB;
    case VK_COLOR_SPACE_BT709_LINEAR_EXT:
        return HUD_LINEAR;
    case VK_COLOR_SPACE_DISPLAY_P3_NONLINEAR_EXT:
        return encodes ? HUD_P3_LINEAR : HUD_P3;
    case VK_COLOR_SPACE_DISPLAY_P3_LINEAR_EXT:
        return HUD_P3_LINEAR;
    case VK_COLOR_SPACE_BT2020_LINEAR_EXT:
        return HUD_2020_LINEAR;
    case VK_COLOR_SPACE_HDR10_ST2084_EXT:
        return HUD_2020_PQ;
    case VK_COLOR_SPACE_HDR10_HLG_EXT:
        return HUD_2020_HLG;
    default:
        return encodes ? HUD_LINEAR : HUD_SRGB;
    }
}

static bool create_set(Overlay *overlay) {
    const Device *device = overlay->device;
    VkDescriptorPoolCreateInfo pool = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
        .maxSets = 1,
        .poolSizeCount = 1,
        .pPoolSizes = &(VkDescriptorPoolSize){VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1},
    };
    if (!CREATED(device, CreateDescriptorPool, &pool, &overlay->set_pool)) {
        return false;
    }

    VkDescriptorSetAllocateInfo set = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
        .descriptorPool = overlay->set_pool,
        .descriptorSetCount = 1,
        .pSetLayouts = &overlay->pipeline->set_layout,
    };
    if (device->next.AllocateDescriptorSets(device->handle, &set, &overlay->set) != VK_SUCCESS) {
        return false;
    }

    VkWriteDescriptorSet write = {
        .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
        .dstSet = overlay->set,
        .descriptorCount = 1,
        .descriptorType = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
        .pBufferInfo = &(VkDescriptorBufferInfo){overlay->inks.handle, 0, VK_WHOLE_SIZE},
    };
    device->next.UpdateDescriptorSets(device->handle, 1, &write, 0, NULL);
    return true;
}

Overlay *overlay_create(const Queue *queue, const Swapchain *swapchain, const HudBoard *board) {
    Device *device = queue->device;
    Overlay *overlay = calloc(1, sizeof *overlay);
    if (!overlay) {
        return NULL;
    }

    VkCommandPoolCreateInfo pool = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
        .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
        .queueFamilyIndex = queue->family_index,
    };
    overlay->device = device;
    overlay->family = queue->family_index;
    overlay->pipeline = hud_pipeline_for(device, swapchain->shape.format);
    if (!overlay->pipeline || !CREATED(device, CreateCommandPool, &pool, &overlay->pool) ||
        !own_buffer_create(device, &overlay->inks, sizeof(HudInks), FOR_DRAWING) ||
        !create_set(overlay)) {
        overlay_destroy(overlay);
        return NULL;
    }

    const HudPalette *palette = &board->palettes[encoding_of(swapchain)];
    memcpy(((HudInks *)overlay->inks.mapped)->colours, palette->colours, sizeof palette->colours);
    overlay->bend = palette->bend;
    keepsake_create(&overlay->keepsake, queue, swapchain);
    return overlay;
}

// The images of a swapchain with several formats may have usages that this format does not allow.
static bool create_view(const Device *device, const Swapchain *swapchain, uint32_t index,
                        VkImageView *view) {
    static const VkImageViewUsageCreateInfo only_as_target = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_USAGE_CREATE_INFO,
        .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT,
    };
    VkImageViewCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .pNext =
            swapchain->flags & VK_SWAPCHAIN_CREATE_MUTABLE_FORMAT_BIT_KHR ? &only_as_target : NULL,
        .image = swapchain->images[index],
        .viewType = VK_IMAGE_VIEW_TYPE_2D,
        .format = swapchain->shape.format,
        .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1},
    };
    return CREATED(device, CreateImageView, &info, view);
}

// This and the next make whatever is still missing.
static bool complete_image(Overlay *overlay, const Swapchain *swapchain, uint32_t index) {
    static const VkSemaphoreCreateInfo binary = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    const Device *device = overlay->device;
    OverlayImage *image = &overlay->images[index];
    VkFramebufferCreateInfo framebuffer = {
        .sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
        .renderPass = overlay->pipeline->pass,
        .attachmentCount = 1,
        .pAttachments = &image->view,
        .width = swapchain->shape.extent.width,
        .height = swapchain->shape.extent.height,
        .layers = 1,
    };
    return (image->view || create_view(device, swapchain, index, &image->view)) &&
           (image->framebuffer ||
            CREATED(device, CreateFramebuffer, &framebuffer, &image->framebuffer)) &&
           (image->drawn || CREATED(device, CreateSemaphore, &binary, &image->drawn));
}

static bool complete_sheet(Overlay *overlay, Sheet *sheet) {
    static const VkFenceCreateInfo unsignalled = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    Device *device = overlay->device;
    return (sheet->fence || CREATED(device, CreateFence, &unsignalled, &sheet->fence)) &&
           (sheet->geometry.handle ||
            own_buffer_create(device, &sheet->geometry, sizeof(HudGeometry), FOR_DRAWING)) &&
           (sheet->drawing || (sheet->drawing = own_command_buffer(device, overlay->pool))) &&
           (sheet->pasting || (sheet->pasting = own_command_buffer(device, overlay->pool)));
}

static bool is_idle(const Device *device, Sheet *sheet) {
    if (sheet->is_pending &&
        device->next.GetFenceStatus(device->handle, sheet->fence) == VK_SUCCESS) {
        sheet->is_pending =
            device->next.ResetFences(device->handle, 1, &sheet->fence) != VK_SUCCESS;
    }
    return !sheet->is_pending;
}

Sheet *overlay_take_sheet(Overlay *overlay, const Swapchain *swapchain, uint32_t image) {
    Sheet *sheets = overlay->images[image].sheets;
    for (Sheet *sheet = sheets; sheet < sheets + SHEETS_PER_IMAGE; sheet++) {
        if (is_idle(overlay->device, sheet)) {
            bool ready =
                complete_image(overlay, swapchain, image) && complete_sheet(overlay, sheet);
            return ready ? sheet : NULL;
        }
    }
    return NULL;
}

void overlay_await(const Overlay *overlay) {
    VkFence fences[MAX_SWAPCHAIN_IMAGES * SHEETS_PER_IMAGE];
    uint32_t count = 0;
    for (size_t index = 0; overlay && index < COUNT_OF(fences); index++) {
        const Sheet *sheet =
            &overlay->images[index / SHEETS_PER_IMAGE].sheets[index % SHEETS_PER_IMAGE];
        fences[count] = sheet->fence;
        count += sheet->is_pending;
    }

    if (count && !overlay->device->lost) {
        const Device *device = overlay->device;
        device->next.WaitForFences(device->handle, count, fences, VK_TRUE, LONGEST_WAIT);
    }
}

static void destroy_image(Device *device, OverlayImage *image) {
    for (Sheet *sheet = image->sheets; sheet < image->sheets + SHEETS_PER_IMAGE; sheet++) {
        own_buffer_destroy(device, &sheet->geometry);
        device->next.DestroyFence(device->handle, sheet->fence, NULL);
    }
    device->next.DestroySemaphore(device->handle, image->drawn, NULL);
    device->next.DestroyFramebuffer(device->handle, image->framebuffer, NULL);
    device->next.DestroyImageView(device->handle, image->view, NULL);
}

void overlay_destroy(Overlay *overlay) {
    if (!overlay) {
        return;
    }

    Device *device = overlay->device;
    device->next.DestroyCommandPool(device->handle, overlay->pool, NULL);
    device->next.DestroyDescriptorPool(device->handle, overlay->set_pool, NULL);
    own_buffer_destroy(device, &overlay->inks);
    own_buffer_destroy(device, &overlay->keepsake.pixels);
    for (size_t index = 0; index < MAX_SWAPCHAIN_IMAGES; index++) {
        destroy_image(device, &overlay->images[index]);
    }
    free(overlay);
}
