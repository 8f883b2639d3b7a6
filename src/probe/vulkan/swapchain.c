// Frames are numbered per surface, across its swapchains.
#include "probe/vulkan/swapchain.h"

#include "probe/core/call.h"
#include "probe/core/facts.h"
#include "probe/core/frames.h"
#include "probe/core/intern.h"
#include "probe/core/renderdoc.h"
#include "probe/vulkan/capture/presented.h"
#include "probe/vulkan/collect.h"
#include "probe/vulkan/frame_boundary.h"
#include "probe/vulkan/hooks.h"
#include "probe/vulkan/hud/draw.h"
#include "probe/vulkan/hud/overlay.h"
#include "probe/vulkan/image.h"
#include "probe/vulkan/memory.h"
#include "probe/vulkan/queue.h"
#include "probe/vulkan/usage.h"

#include <stdlib.h>

static Surface *surface_of(Device *device, VkSwapchainKHR handle) {
    const Swapchain *swapchain = swapchain_of(device, handle);
    return swapchain ? swapchain->surface : NULL;
}

static Id surface_id(Device *device, VkSwapchainKHR swapchain) {
    const Surface *surface = surface_of(device, swapchain);
    return surface ? surface->id : 0;
}

static VKAPI_ATTR void VKAPI_CALL destroy_surface(VkInstance handle, VkSurfaceKHR surface,
                                                  const VkAllocationCallbacks *allocator) {
    Instance *instance = instance_of(handle);
    free(handles_take_object(&instance->surfaces, KEY(surface)));
    instance->next.DestroySurfaceKHR(handle, surface, allocator);
}

static ImageShape shape_of(const VkSwapchainCreateInfoKHR *info) {
    return (ImageShape){
        .format = info->imageFormat,
        .extent = {info->imageExtent.width, info->imageExtent.height, 1},
        .layers = info->imageArrayLayers,
        .mips = 1,
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .usage = info->imageUsage,
    };
}

// The driver does not say what a presentable image takes, so its size is that of its texels.
static void add_image(Device *device, Swapchain *swapchain, VkImage image) {
    const ImageShape *shape = &swapchain->shape;
    VkDeviceSize size = (VkDeviceSize)shape->extent.width * shape->extent.height * shape->layers *
                        format_size(shape->format);
    uint32_t index = swapchain->image_count++;
    ResourceRow row = {
        .name = intern_format("swapchain image %u", index),
        .size = (int64_t)size,
        .implicit = true,
        .estimated = true,
    };

    Image own = {.shape = *shape, .usage = swapchain->usage, .is_presentable = true};
    swapchain->images[index] = image;
    swapchain->allocations[index] =
        publish_hidden_memory(device, image_add(device, image, own, row), size);
}

static VKAPI_ATTR VkResult VKAPI_CALL get_images(VkDevice handle, VkSwapchainKHR owner,
                                                 uint32_t *count, VkImage *images) {
    Device *device = device_of(handle);
    VkResult result = device->next.GetSwapchainImagesKHR(handle, owner, count, images);
    Swapchain *swapchain = swapchain_of(device, owner);

    while (result >= VK_SUCCESS && images && swapchain && swapchain->image_count < *count &&
           swapchain->image_count < MAX_SWAPCHAIN_IMAGES) {
        add_image(device, swapchain, images[swapchain->image_count]);
    }
    return result;
}

static VKAPI_ATTR VkResult VKAPI_CALL create_swapchain(VkDevice handle,
                                                       const VkSwapchainCreateInfoKHR *info,
                                                       const VkAllocationCallbacks *allocator,
                                                       VkSwapchainKHR *created) {
    Device *device = device_of(handle);
    VkSwapchainCreateInfoKHR patched = *info;
    patch_swapchain(device, &patched);
    VkResult result = device->next.CreateSwapchainKHR(handle, &patched, allocator, created);
    Surface *surface = result == VK_SUCCESS
                           ? surface_under(&device->instance->surfaces, KEY(info->surface))
                           : NULL;

    if (surface) {
        Swapchain swapchain = {
            .surface = surface,
            .shape = shape_of(info),
            .colour_space = info->imageColorSpace,
            .flags = info->flags,
            .is_shared = info->presentMode == VK_PRESENT_MODE_SHARED_DEMAND_REFRESH_KHR ||
                         info->presentMode == VK_PRESENT_MODE_SHARED_CONTINUOUS_REFRESH_KHR,
            .usage = patched.imageUsage,
        };
        device->presents = true;
        handles_put_copy(&device->swapchains, KEY(*created), &swapchain, sizeof swapchain);
        publish_property(surface->id, "swapchain", "%ux%u %s %s, %s, at least %u images",
                         info->imageExtent.width, info->imageExtent.height,
                         enum_name(vk_format_names, info->imageFormat),
                         enum_name(vk_color_space_khr_names, info->imageColorSpace),
                         enum_name(vk_present_mode_khr_names, info->presentMode),
                         info->minImageCount);
    }
    return device_check(device, result);
}

static VKAPI_ATTR void VKAPI_CALL destroy_swapchain(VkDevice handle, VkSwapchainKHR swapchain,
                                                    const VkAllocationCallbacks *allocator) {
    Device *device = device_of(handle);
    display_timing_collect(device, swapchain);
    Swapchain *own = handles_take_object(&device->swapchains, KEY(swapchain));
    for (uint32_t index = 0; own && index < own->image_count; index++) {
        image_remove(device, own->images[index]);
        publish_retirement(own->allocations[index]);
    }

    // The program cannot know of a copy of ours that still reads an image.
    if (device->abilities.captures & CAPTURE_FRAMEBUFFER) {
        await_presented_copies(device);
    }
    overlay_await(own ? own->overlay : NULL);
    device->next.DestroySwapchainKHR(handle, swapchain, allocator);
    overlay_destroy(own ? own->overlay : NULL);
    for (uint32_t index = 0; own && index < own->image_count; index++) {
        if (own->copied[index]) {
            device->next.DestroySemaphore(handle, own->copied[index], NULL);
        }
    }
    free(own);
}

static VKAPI_ATTR VkResult VKAPI_CALL acquire(VkDevice handle, VkSwapchainKHR swapchain,
                                              uint64_t timeout, VkSemaphore semaphore,
                                              VkFence fence, uint32_t *image) {
    Device *device = device_of(handle);
    CallRow call = call_begin(CALL_ACQUIRE, "vkAcquireNextImageKHR", surface_id(device, swapchain));
    VkResult result =
        device->next.AcquireNextImageKHR(handle, swapchain, timeout, semaphore, fence, image);
    call_end(&call);
    return device_check(device, result);
}

static VKAPI_ATTR VkResult VKAPI_CALL acquire2(VkDevice handle,
                                               const VkAcquireNextImageInfoKHR *info,
                                               uint32_t *image) {
    Device *device = device_of(handle);
    CallRow call =
        call_begin(CALL_ACQUIRE, "vkAcquireNextImage2KHR", surface_id(device, info->swapchain));
    VkResult result = device->next.AcquireNextImage2KHR(handle, info, image);
    call_end(&call);
    return device_check(device, result);
}

static VKAPI_ATTR VkResult VKAPI_CALL wait_for_present(VkDevice handle, VkSwapchainKHR swapchain,
                                                       uint64_t present, uint64_t timeout) {
    Device *device = device_of(handle);
    CallRow call = call_begin(CALL_WAIT, "vkWaitForPresentKHR", surface_id(device, swapchain));
    VkResult result = device->next.WaitForPresentKHR(handle, swapchain, present, timeout);
    call_end(&call);
    return device_check(device, result);
}

#ifdef VK_KHR_present_wait2
static VKAPI_ATTR VkResult VKAPI_CALL wait_for_present2(VkDevice handle, VkSwapchainKHR swapchain,
                                                        const VkPresentWait2InfoKHR *info) {
    Device *device = device_of(handle);
    CallRow call = call_begin(CALL_WAIT, "vkWaitForPresent2KHR", surface_id(device, swapchain));
    VkResult result = device->next.WaitForPresent2KHR(handle, swapchain, info);
    call_end(&call);
    return device_check(device, result);
}
#endif

static VKAPI_ATTR VkResult VKAPI_CALL present(VkQueue handle, const VkPresentInfoKHR *info) {
    Queue *queue = queue_of(handle);
    Device *device = queue->device;
    Arena arena = {0};
    VkPresentInfoKHR patched = *info;
    if (device->abilities.own_frame_boundary) {
        chain_remove(&arena, &patched, FRAME_BOUNDARY_TYPE);
    }

    capture_presented(queue, &patched);
    draw_vulkan_hud(&arena, queue, &patched);
    if (!device->parent) {
        renderdoc_before_present();
    }
    display_timing_note(device, &arena, &patched);

    CallRow call = call_begin(CALL_PRESENT, "vkQueuePresentKHR", queue->id);
    VkResult result = device->next.QueuePresentKHR(handle, &patched);
    call_end(&call);
    arena_free(&arena);

    for (uint32_t index = 0; index < info->swapchainCount; index++) {
        display_timing_collect(device, info->pSwapchains[index]);
    }
    note_frame_boundary(device, info);

    // The API that this device runs inside ends the frames itself.
    for (uint32_t index = 0; !device->parent && index < info->swapchainCount; index++) {
        frame_end(FRAME_PRESENT, surface_of(device, info->pSwapchains[index]));
    }
    if (!device->parent) {
        renderdoc_after_present();
    }
    return device_check(device, result);
}

const Hook swapchain_hooks[] = {
    HOOK(DestroySurfaceKHR, destroy_surface),
    HOOK(CreateSwapchainKHR, create_swapchain),
    HOOK(GetSwapchainImagesKHR, get_images),
    HOOK(DestroySwapchainKHR, destroy_swapchain),
    HOOK(AcquireNextImageKHR, acquire),
    HOOK(AcquireNextImage2KHR, acquire2),
    HOOK(WaitForPresentKHR, wait_for_present),
#ifdef VK_KHR_present_wait2
    HOOK(WaitForPresent2KHR, wait_for_present2),
#endif
    HOOK(QueuePresentKHR, present),
    {0},
};
