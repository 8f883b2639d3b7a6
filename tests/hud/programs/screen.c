#include "screen.h"

#include <vulkan/vulkan_xcb.h>

Gpu screen_gpu_open(void) {
    return gpu_open(&(GpuOptions){
        .instance_extensions = (const char *const[]){VK_KHR_SURFACE_EXTENSION_NAME,
                                                     VK_KHR_XCB_SURFACE_EXTENSION_NAME, NULL},
        .device_extensions = (const char *const[]){VK_KHR_SWAPCHAIN_EXTENSION_NAME, NULL},
    });
}

static VkSemaphore new_semaphore(const Gpu *gpu) {
    VkSemaphoreCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    VkSemaphore semaphore;
    CHECK(vkCreateSemaphore(gpu->device, &info, NULL, &semaphore));
    return semaphore;
}

static void map_window(Screen *screen, int16_t x) {
    xcb_connection_t *connection = screen->connection = xcb_connect(NULL, NULL);
    CHECK(xcb_connection_has_error(connection) ? VK_ERROR_SURFACE_LOST_KHR : VK_SUCCESS);
    xcb_window_t root = xcb_setup_roots_iterator(xcb_get_setup(connection)).data->root;

    screen->window = xcb_generate_id(connection);
    xcb_create_window(connection, XCB_COPY_FROM_PARENT, screen->window, root, x, 0, 1, 1, 0,
                      XCB_WINDOW_CLASS_INPUT_OUTPUT, XCB_COPY_FROM_PARENT, XCB_CW_EVENT_MASK,
                      (uint32_t[]){XCB_EVENT_MASK_KEY_PRESS});
    xcb_map_window(connection, screen->window);
}

void screen_open(Screen *screen, int16_t x, VkExtent2D size) {
    const Gpu *gpu = screen->gpu;
    map_window(screen, x);
    VkXcbSurfaceCreateInfoKHR info = {.sType = VK_STRUCTURE_TYPE_XCB_SURFACE_CREATE_INFO_KHR,
                                      .connection = screen->connection,
                                      .window = screen->window};
    CHECK(GPU_COMMAND(gpu, vkCreateXcbSurfaceKHR)(gpu->instance, &info, NULL, &screen->surface));

    VkFenceCreateInfo signalled = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO,
                                   .flags = VK_FENCE_CREATE_SIGNALED_BIT};
    for (Flight *flight = screen->flights; flight < screen->flights + FRAMES_IN_FLIGHT; flight++) {
        flight->commands = gpu_new_commands(gpu, VK_COMMAND_BUFFER_LEVEL_PRIMARY);
        flight->acquired = new_semaphore(gpu);
        CHECK(vkCreateFence(gpu->device, &signalled, NULL, &flight->done));
    }
    screen_resize(screen, size);
}

static void drop_swapchain(Screen *screen) {
    VkDevice device = screen->gpu->device;
    CHECK(vkDeviceWaitIdle(device));
    vkDestroySwapchainKHR(device, screen->swapchain, NULL);
    for (uint32_t index = 0; index < screen->image_count; index++) {
        vkDestroyImageView(device, screen->images[index].view, NULL);
        vkDestroySemaphore(device, screen->rendered[index], NULL);
    }
}

static void adopt_image(Screen *screen, uint32_t index, Image image) {
    VkImageViewCreateInfo view = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .image = image.handle,
        .format = screen->format.format,
        .viewType = VK_IMAGE_VIEW_TYPE_2D,
        .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1},
    };
    image.range = view.subresourceRange;
    CHECK(vkCreateImageView(screen->gpu->device, &view, NULL, &image.view));
    screen->images[index] = image;
    screen->rendered[index] = new_semaphore(screen->gpu);
    screen->was_presented[index] = false;
}

void screen_resize(Screen *screen, VkExtent2D size) {
    const Gpu *gpu = screen->gpu;
    drop_swapchain(screen);
    xcb_configure_window(screen->connection, screen->window,
                         XCB_CONFIG_WINDOW_WIDTH | XCB_CONFIG_WINDOW_HEIGHT, &size);
    VkSurfaceCapabilitiesKHR offered;
    CHECK(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(gpu->physical, screen->surface, &offered));

    VkSwapchainCreateInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
        .surface = screen->surface,
        .imageFormat = screen->format.format,
        .imageColorSpace = screen->format.colorSpace,
        .imageExtent = size,
        .imageUsage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT,
        .imageArrayLayers = 1,
        .minImageCount = offered.minImageCount,
        .preTransform = offered.currentTransform,
        .presentMode = VK_PRESENT_MODE_FIFO_KHR,
        .compositeAlpha = VK_COMPOSITE_ALPHA_OPAQUE_BIT_KHR,
    };
    CHECK(vkCreateSwapchainKHR(gpu->device, &info, NULL, &screen->swapchain));

    VkImage handles[MAX_SCREEN_IMAGES];
    CHECK(vkGetSwapchainImagesKHR(gpu->device, screen->swapchain, &screen->image_count, NULL));
    CHECK(screen->image_count <= MAX_SCREEN_IMAGES ? VK_SUCCESS : VK_ERROR_FEATURE_NOT_PRESENT);
    CHECK(vkGetSwapchainImagesKHR(gpu->device, screen->swapchain, &screen->image_count, handles));
    for (uint32_t index = 0; index < screen->image_count; index++) {
        adopt_image(screen, index, (Image){.handle = handles[index], .size = size});
    }
}

void screen_close(Screen *screen) {
    drop_swapchain(screen);
    for (Flight *flight = screen->flights; flight < screen->flights + FRAMES_IN_FLIGHT; flight++) {
        vkDestroySemaphore(screen->gpu->device, flight->acquired, NULL);
        vkDestroyFence(screen->gpu->device, flight->done, NULL);
    }
    vkDestroySurfaceKHR(screen->gpu->instance, screen->surface, NULL);
    xcb_disconnect(screen->connection);
}

static void clear(const Screen *screen, VkCommandBuffer commands, const char *label) {
    const Image *image = &screen->images[screen->image];
    VkRenderingAttachmentInfo target = {
        .sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
        .imageView = image->view,
        .imageLayout = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL,
        .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
        .clearValue.color.float32 = {screen->grey, screen->grey, screen->grey, 1},
    };
    VkRenderingInfo pass = {
        .sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
        .renderArea.extent = image->size,
        .layerCount = 1,
        .colorAttachmentCount = 1,
        .pColorAttachments = &target,
    };

    image_transition(commands, image, VK_IMAGE_LAYOUT_UNDEFINED, target.imageLayout);
    gpu_begin_label(screen->gpu, commands, label);
    vkCmdBeginRendering(commands, &pass);
    vkCmdEndRendering(commands);
    gpu_end_label(screen->gpu, commands);
    image_transition(commands, image, target.imageLayout, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
}

// Returns whether the image has been presented before.
static bool acquire(Screen *screen, VkSemaphore acquired) {
    CHECK(vkAcquireNextImageKHR(screen->gpu->device, screen->swapchain, UINT64_MAX, acquired,
                                VK_NULL_HANDLE, &screen->image));
    bool was_presented = screen->was_presented[screen->image];
    screen->was_presented[screen->image] = true;
    return was_presented;
}

static void copy_shown(const Screen *screen, VkCommandBuffer commands, const Buffer *buffer) {
    const Image *image = &screen->images[screen->image];
    image_transition(commands, image, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR,
                     VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
    image_copy_to(commands, image, buffer);
}

// All in one submission. With one for each, validation layer 1.4.341 can report a write after
// present that is none: see docs/hud.md.
bool screens_render(Screen *screens, uint32_t count, const char *label, const Buffer *earlier) {
    const Gpu *gpu = screens->gpu;
    uint32_t turn = screens->frame++ % FRAMES_IN_FLIGHT;
    const Flight *flight = &screens->flights[turn];
    VkResult waited;
    do {
        waited = vkWaitForFences(gpu->device, 1, &flight->done, VK_TRUE,
                                 screens->polls ? 0 : UINT64_MAX);
    } while (waited == VK_TIMEOUT);
    CHECK(waited);
    CHECK(vkResetFences(gpu->device, 1, &flight->done));

    VkSemaphore acquired[MAX_SCREENS];
    VkSemaphore rendered[MAX_SCREENS];
    bool copies = false;
    gpu_begin(flight->commands, VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT);
    for (uint32_t index = 0; index < count; index++) {
        Screen *screen = &screens[index];
        acquired[index] = screen->flights[turn].acquired;
        if (acquire(screen, acquired[index]) && earlier && index == 0) {
            copy_shown(screen, flight->commands, earlier);
            copies = true;
        }
        clear(screen, flight->commands, label);
        rendered[index] = screen->rendered[screen->image];
    }
    CHECK(vkEndCommandBuffer(flight->commands));

    VkSubmitInfo work = {
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
        .commandBufferCount = 1,
        .waitSemaphoreCount = count,
        .signalSemaphoreCount = count,
        .pCommandBuffers = &flight->commands,
        .pWaitSemaphores = acquired,
        .pSignalSemaphores = rendered,
        .pWaitDstStageMask = (VkPipelineStageFlags[]){VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                                                      VK_PIPELINE_STAGE_ALL_COMMANDS_BIT},
    };
    CHECK(vkQueueSubmit(gpu->queue, 1, &work, flight->done));
    return copies;
}

void screens_present(const Screen *screens, uint32_t count) {
    const Screen *last = &screens[count - 1];
    VkPresentInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
        .waitSemaphoreCount = count,
        .pWaitSemaphores =
            (VkSemaphore[]){screens->rendered[screens->image], last->rendered[last->image]},
        .swapchainCount = count,
        .pSwapchains = (VkSwapchainKHR[]){screens->swapchain, last->swapchain},
        .pImageIndices = (uint32_t[]){screens->image, last->image},
    };
    CHECK(vkQueuePresentKHR(screens->gpu->queue, &info));
}
