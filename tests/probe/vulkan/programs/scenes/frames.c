// Twelve steps of two draws each, cut into frames in every way.
#include "scene.h"

#include <stdio.h>

enum {
    STEPS = 12
};

// VK_EXT_frame_boundary, which the oldest supported headers lack.
#define FRAME_BOUNDARY_TYPE ((VkStructureType)1000375001)
typedef struct {
    VkStructureType type;
    const void *next;
    VkFlags ends_frame;
    uint64_t frame;
    uint32_t image_count;
    const VkImage *images;
    uint32_t buffer_count;
    const VkBuffer *buffers;
    uint64_t tag_name;
    size_t tag_size;
    const void *tag;
} FrameBoundary;

static void record_step(const Stage *stage, VkCommandBuffer commands,
                        VkCommandBufferUsageFlags usage) {
    gpu_begin(commands, usage);
    paint_bands(stage, commands, 2);
    CHECK(vkEndCommandBuffer(commands));
}

// One buffer, recorded "once", anew as "one-time", or else anew without saying so.
static void frames(Stage *stage) {
    bool one_time = stage_has_argument(stage, "one-time");
    VkCommandBuffer commands = gpu_new_commands(&stage->gpu, VK_COMMAND_BUFFER_LEVEL_PRIMARY);

    for (int step = 0; step < STEPS; step++) {
        gpu_begin_frame(&stage->gpu);
        if (step == 0 || !stage_has_argument(stage, "once")) {
            record_step(stage, commands,
                        one_time ? VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT : 0);
        }
        gpu_run(&stage->gpu, commands);
        gpu_end_frame(&stage->gpu);
    }
}

typedef struct {
    VkSurfaceKHR surface;
    VkSwapchainKHR swapchain;
    VkImage images[8];
    VkQueue queue;     // of the last family, which need not be the one that draws
    const void *chain; // for its next present
} Window;

static void renew_swapchain(const Stage *stage, Window *window) {
    VkDevice device = stage->gpu.device;
    VkSurfaceCapabilitiesKHR limits;
    CHECK(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(stage->gpu.physical, window->surface, &limits));

    VkSwapchainCreateInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
        .surface = window->surface,
        .minImageCount = limits.minImageCount,
        .imageFormat = VK_FORMAT_B8G8R8A8_UNORM,
        .imageExtent = {64, 48},
        .imageArrayLayers = 1,
        .imageUsage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT,
        .preTransform = VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR,
        .compositeAlpha = VK_COMPOSITE_ALPHA_OPAQUE_BIT_KHR,
        .presentMode = VK_PRESENT_MODE_FIFO_KHR,
        .oldSwapchain = window->swapchain,
    };
    CHECK(vkDeviceWaitIdle(device));
    CHECK(vkCreateSwapchainKHR(device, &info, NULL, &window->swapchain));
    vkDestroySwapchainKHR(device, info.oldSwapchain, NULL);

    uint32_t count;
    CHECK(vkGetSwapchainImagesKHR(device, window->swapchain, &count, NULL));
    CHECK(count <= COUNT_OF(window->images) ? VK_SUCCESS : VK_ERROR_FEATURE_NOT_PRESENT);
    CHECK(vkGetSwapchainImagesKHR(device, window->swapchain, &count, window->images));
}

static Window window_open(const Stage *stage) {
    const Gpu *gpu = &stage->gpu;
    Window window = {0};
    VkHeadlessSurfaceCreateInfoEXT info = {.sType =
                                               VK_STRUCTURE_TYPE_HEADLESS_SURFACE_CREATE_INFO_EXT};
    CHECK(
        GPU_COMMAND(gpu, vkCreateHeadlessSurfaceEXT)(gpu->instance, &info, NULL, &window.surface));

    uint32_t families;
    vkGetPhysicalDeviceQueueFamilyProperties(gpu->physical, &families, NULL);
    vkGetDeviceQueue(gpu->device, families - 1, 0, &window.queue);
    renew_swapchain(stage, &window);
    return window;
}

static void window_close(const Gpu *gpu, const Window *window) {
    CHECK(vkDeviceWaitIdle(gpu->device));
    vkDestroySwapchainKHR(gpu->device, window->swapchain, NULL);
    vkDestroySurfaceKHR(gpu->instance, window->surface, NULL);
}

static void draw_and_present(const Stage *stage, const Window *window, const void *boundary) {
    const Gpu *gpu = &stage->gpu;
    uint32_t index;
    CHECK(vkAcquireNextImageKHR(gpu->device, window->swapchain, UINT64_MAX, VK_NULL_HANDLE,
                                gpu->fence, &index));
    CHECK(vkWaitForFences(gpu->device, 1, &gpu->fence, VK_TRUE, UINT64_MAX));
    CHECK(vkResetFences(gpu->device, 1, &gpu->fence));

    Image image = {.handle = window->images[index], .range = stage->target.range};
    VkCommandBuffer commands = stage_begin(stage, NULL, 0);
    paint_bands(stage, commands, 2);
    image_transition(commands, &image, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
    CHECK(vkEndCommandBuffer(commands));

    VkSubmitInfo submit = {VK_STRUCTURE_TYPE_SUBMIT_INFO, boundary, .commandBufferCount = 1,
                           .pCommandBuffers = &commands};
    CHECK(vkQueueSubmit(gpu->queue, 1, &submit, VK_NULL_HANDLE));
    CHECK(vkQueueWaitIdle(gpu->queue));

    VkPresentInfoKHR present = {
        .sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
        .pNext = window->chain,
        .swapchainCount = 1,
        .pSwapchains = &window->swapchain,
        .pImageIndices = &index,
    };
    CHECK(vkQueuePresentKHR(window->queue, &present));
}

// Presents at every step, to a swapchain that is replaced halfway. "boundary" also ends a frame at
// every second step, "frame" puts that label on every three, and "tick" inserts that after four.
static void presents(Stage *stage) {
    const Gpu *gpu = &stage->gpu;
    VkDebugUtilsLabelEXT tick = {.sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_LABEL_EXT,
                                 .pLabelName = "tick"};
    bool labelled = stage_has_argument(stage, "frame");
    Window window = window_open(stage);

    for (uint32_t step = 0; step < STEPS; step++) {
        if (step == STEPS / 2) {
            renew_swapchain(stage, &window);
        }
        if (labelled && step % 3 == 0) {
            gpu_begin_frame(gpu);
        }

        FrameBoundary boundary = {
            .type = FRAME_BOUNDARY_TYPE, .ends_frame = step % 2, .frame = step / 2};
        draw_and_present(stage, &window, stage_has_argument(stage, "boundary") ? &boundary : NULL);

        if (labelled && step % 3 == 2) {
            gpu_end_frame(gpu);
        }
        if (stage_has_argument(stage, "tick") && step % 4 == 3) {
            GPU_COMMAND(gpu, vkQueueInsertDebugUtilsLabelEXT)(gpu->queue, &tick);
        }
    }
    window_close(gpu, &window);
}

// The second window is presented to a third as often.
static void two_windows(Stage *stage) {
    Window first = window_open(stage);
    Window second = window_open(stage);
    for (uint32_t step = 0; step < STEPS; step++) {
        draw_and_present(stage, &first, NULL);
        if (step % 3 == 2) {
            draw_and_present(stage, &second, NULL);
        }
    }
    window_close(&stage->gpu, &first);
    window_close(&stage->gpu, &second);
}

// Numbers its presents from 100, and asks after each when they were shown.
static void timed_presents(Stage *stage) {
    const Gpu *gpu = &stage->gpu;
    Window window = window_open(stage);

    for (uint32_t step = 0; step < STEPS; step++) {
        window.chain = &(VkPresentTimesInfoGOOGLE){
            VK_STRUCTURE_TYPE_PRESENT_TIMES_INFO_GOOGLE, .swapchainCount = 1,
            .pTimes = &(VkPresentTimeGOOGLE){.presentID = 100 + step}};
        draw_and_present(stage, &window, NULL);

        VkPastPresentationTimingGOOGLE timings[STEPS];
        uint32_t count = STEPS;
        CHECK(GPU_COMMAND(gpu, vkGetPastPresentationTimingGOOGLE)(gpu->device, window.swapchain,
                                                                  &count, timings));
        for (uint32_t index = 0; index < count; index++) {
            printf("told of %u\n", timings[index].presentID);
        }
    }
    window_close(gpu, &window);
}

static const char *const surface_extensions[] = {"VK_KHR_surface", "VK_EXT_headless_surface", NULL};

const Scene frame_scenes[] = {
    {.name = "frames", .play = frames},
    {"presents",
     presents,
     {.instance_extensions = surface_extensions,
      .device_extensions = NAMES("VK_KHR_swapchain", "VK_EXT_frame_boundary")}},
    {"timed-presents",
     timed_presents,
     {.instance_extensions = surface_extensions,
      .device_extensions = NAMES("VK_KHR_swapchain", "VK_GOOGLE_display_timing")}},
    {"two-windows",
     two_windows,
     {.instance_extensions = surface_extensions, .device_extensions = NAMES("VK_KHR_swapchain")}},
    {0},
};
