// A VkSwapchainKHR. As in Vulkan, it is used by one thread at a time.
#pragma once

#include "probe/core/frames.h"
#include "probe/vulkan/display_timing.h"
#include "probe/vulkan/image.h"

enum {
    MAX_SWAPCHAIN_IMAGES = 16
};

typedef struct Overlay Overlay;

typedef struct {
    Surface *surface; // the instance's
    ImageShape shape;
    VkColorSpaceKHR colour_space;
    VkSwapchainCreateFlagsKHR flags;
    bool is_shared;          // its image stays with the display
    VkImageUsageFlags usage; // as it was made
    PresentHistory history;

    uint32_t image_count;
    VkImage images[MAX_SWAPCHAIN_IMAGES];
    Id allocations[MAX_SWAPCHAIN_IMAGES];
    VkSemaphore copied[MAX_SWAPCHAIN_IMAGES]; // see capture/presented.c

    Overlay *overlay; // for the HUD, once that has been shown
    bool refuses_overlay;
} Swapchain;

// NULL for a handle that we do not know.
static inline Swapchain *swapchain_of(Device *device, VkSwapchainKHR handle) {
    return handles_get_object(&device->swapchains, KEY(handle));
}
