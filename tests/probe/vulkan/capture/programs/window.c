// Presents to a window that grows after three frames, through swapchains that lack the usage for
// copies. Each frame is also rendered to the canvas "small" or "large", which is read back.
#include "brush.h"

#include "pattern.frag.h"

#include <xcb/xcb.h>

#include <vulkan/vulkan_xcb.h>

#define FORMAT VK_FORMAT_B8G8R8A8_SRGB

enum {
    SMALL_FRAMES = 3,
    MAX_IMAGES = 8
};

typedef struct {
    xcb_connection_t *connection;
    xcb_window_t id;
    VkSurfaceKHR surface;
    VkSwapchainKHR swapchain;
    uint32_t image_count;
    Canvas images[MAX_IMAGES];
    VkSemaphore acquired;
    VkSemaphore rendered[MAX_IMAGES];
} Window;

static void window_open(const Gpu *gpu, Window *window) {
    window->connection = xcb_connect(NULL, NULL);
    CHECK(xcb_connection_has_error(window->connection) ? VK_ERROR_SURFACE_LOST_KHR : VK_SUCCESS);
    const xcb_screen_t *screen = xcb_setup_roots_iterator(xcb_get_setup(window->connection)).data;
    window->id = xcb_generate_id(window->connection);
    xcb_create_window(window->connection, XCB_COPY_FROM_PARENT, window->id, screen->root, 0, 0, 1,
                      1, 0, XCB_WINDOW_CLASS_INPUT_OUTPUT, screen->root_visual, 0, NULL);
    xcb_map_window(window->connection, window->id);

    VkXcbSurfaceCreateInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_XCB_SURFACE_CREATE_INFO_KHR,
        .connection = window->connection,
        .window = window->id,
    };
    CHECK(GPU_COMMAND(gpu, vkCreateXcbSurfaceKHR)(gpu->instance, &info, NULL, &window->surface));

    VkSemaphoreCreateInfo semaphore = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    CHECK(vkCreateSemaphore(gpu->device, &semaphore, NULL, &window->acquired));
    for (int index = 0; index < MAX_IMAGES; index++) {
        CHECK(vkCreateSemaphore(gpu->device, &semaphore, NULL, &window->rendered[index]));
    }
}

static void drop_views(const Gpu *gpu, const Window *window) {
    CHECK(vkDeviceWaitIdle(gpu->device));
    for (uint32_t index = 0; index < window->image_count; index++) {
        vkDestroyImageView(gpu->device, window->images[index].image.view, NULL);
    }
}

static void take_images(const Gpu *gpu, Window *window, const Canvas *like) {
    VkImage handles[MAX_IMAGES];
    CHECK(vkGetSwapchainImagesKHR(gpu->device, window->swapchain, &window->image_count, NULL));
    CHECK(window->image_count <= MAX_IMAGES ? VK_SUCCESS : VK_ERROR_FEATURE_NOT_PRESENT);
    CHECK(vkGetSwapchainImagesKHR(gpu->device, window->swapchain, &window->image_count, handles));

    for (uint32_t index = 0; index < window->image_count; index++) {
        VkImageViewCreateInfo view = {
            .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
            .image = handles[index],
            .viewType = VK_IMAGE_VIEW_TYPE_2D,
            .format = FORMAT,
            .subresourceRange = like->image.range,
        };
        window->images[index] = *like;
        window->images[index].image.handle = handles[index];
        CHECK(vkCreateImageView(gpu->device, &view, NULL, &window->images[index].image.view));
    }
}

static void window_resize(const Gpu *gpu, Window *window, const Canvas *like) {
    VkExtent2D size = like->image.size;
    xcb_configure_window(window->connection, window->id,
                         XCB_CONFIG_WINDOW_WIDTH | XCB_CONFIG_WINDOW_HEIGHT,
                         (uint32_t[]){size.width, size.height});
    VkSurfaceCapabilitiesKHR limits;
    CHECK(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(gpu->physical, window->surface, &limits));

    VkSwapchainCreateInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
        .surface = window->surface,
        .minImageCount = limits.minImageCount,
        .imageFormat = FORMAT,
        .imageExtent = size,
        .imageArrayLayers = 1,
        .imageUsage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT,
        .preTransform = VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR,
        .compositeAlpha = VK_COMPOSITE_ALPHA_OPAQUE_BIT_KHR,
        .presentMode = VK_PRESENT_MODE_FIFO_KHR,
        .oldSwapchain = window->swapchain,
    };
    drop_views(gpu, window);
    CHECK(vkCreateSwapchainKHR(gpu->device, &info, NULL, &window->swapchain));
    vkDestroySwapchainKHR(gpu->device, info.oldSwapchain, NULL);
    take_images(gpu, window, like);
}

static void window_close(const Gpu *gpu, const Window *window) {
    drop_views(gpu, window);
    vkDestroySwapchainKHR(gpu->device, window->swapchain, NULL);
    vkDestroySurfaceKHR(gpu->instance, window->surface, NULL);
    vkDestroySemaphore(gpu->device, window->acquired, NULL);
    for (int index = 0; index < MAX_IMAGES; index++) {
        vkDestroySemaphore(gpu->device, window->rendered[index], NULL);
    }
    xcb_disconnect(window->connection);
}

static void render(const Easel *easel, VkPipeline brush, const Canvas *canvas) {
    easel_begin_pass(easel, &(PassOptions){.colour = canvas});
    paint(easel->commands, easel->layout, brush, TRIANGLE,
          (Stroke){.right = 1, .seed = easel->frame});
    vkCmdEndRendering(easel->commands);
}

static void record(const Easel *easel, VkPipeline brush, const Canvas *shown) {
    easel_begin(easel, VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT);
    for (uint32_t index = 0; index < easel->canvas_count; index++) {
        render(easel, brush, &easel->canvases[index]);
    }

    image_transition(easel->commands, &shown->image, VK_IMAGE_LAYOUT_UNDEFINED,
                     attachment_layout(shown));
    render(easel, brush, shown);
    image_transition(easel->commands, &shown->image, attachment_layout(shown),
                     VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
    easel_end(easel);
}

static void show_frame(Easel *easel, const Window *window, VkPipeline brush) {
    const Gpu *gpu = &easel->gpu;
    uint32_t index;
    CHECK(vkAcquireNextImageKHR(gpu->device, window->swapchain, UINT64_MAX, window->acquired,
                                VK_NULL_HANDLE, &index));
    record(easel, brush, &window->images[index]);

    VkSubmitInfo submit = {
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
        .waitSemaphoreCount = 1,
        .pWaitSemaphores = &window->acquired,
        .pWaitDstStageMask = &(VkPipelineStageFlags){VK_PIPELINE_STAGE_ALL_COMMANDS_BIT},
        .commandBufferCount = 1,
        .pCommandBuffers = &easel->commands,
        .signalSemaphoreCount = 1,
        .pSignalSemaphores = &window->rendered[index],
    };
    VkPresentInfoKHR present = {
        .sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
        .waitSemaphoreCount = 1,
        .pWaitSemaphores = &window->rendered[index],
        .swapchainCount = 1,
        .pSwapchains = &window->swapchain,
        .pImageIndices = &index,
    };
    CHECK(vkQueueSubmit(gpu->queue, 1, &submit, gpu->fence));
    CHECK(vkQueuePresentKHR(gpu->queue, &present));

    CHECK(vkWaitForFences(gpu->device, 1, &gpu->fence, VK_TRUE, UINT64_MAX));
    CHECK(vkResetFences(gpu->device, 1, &gpu->fence));
    easel_save(easel);
}

int main(int count, char **words) {
    static Easel easel;
    static Window window;
    GpuOptions options = {
        .instance_extensions = (const char *const[]){VK_KHR_SURFACE_EXTENSION_NAME,
                                                     VK_KHR_XCB_SURFACE_EXTENSION_NAME, NULL},
        .device_extensions = (const char *const[]){VK_KHR_SWAPCHAIN_EXTENSION_NAME, NULL},
    };
    easel_open(&easel, count, words, &options);
    window_open(&easel.gpu, &window);

    const Canvas *small =
        easel_add(&easel, (CanvasOptions){.name = "small", .size = {60, 40}, .format = FORMAT});
    const Canvas *large =
        easel_add(&easel, (CanvasOptions){.name = "large", .size = {90, 50}, .format = FORMAT});
    VkPipeline brush = brush_create(
        &easel, (BrushOptions){.fragment = CODE(pattern_frag), .colour_format = FORMAT});

    while (easel.frame < FRAME_COUNT) {
        if (easel.frame == 0 || easel.frame == SMALL_FRAMES) {
            window_resize(&easel.gpu, &window, easel.frame ? large : small);
        }
        show_frame(&easel, &window, brush);
    }

    window_close(&easel.gpu, &window);
    easel_close(&easel);
}
