// An X window that Vulkan clears to one colour, with several frames in flight.
#pragma once

#include "gpu/resources.h"

#include <xcb/xcb.h>

enum {
    MAX_SCREENS = 2,
    MAX_SCREEN_IMAGES = 8,
    FRAMES_IN_FLIGHT = 2
};

typedef struct {
    VkCommandBuffer commands;
    VkSemaphore acquired;
    VkFence done;
} Flight;

// The first four members are the caller's to set.
typedef struct {
    const Gpu *gpu;
    VkSurfaceFormatKHR format;
    float grey; // as the shader would write it
    bool polls; // for its fences, and never waits

    xcb_connection_t *connection;
    xcb_window_t window;
    VkSurfaceKHR surface;
    VkSwapchainKHR swapchain;
    uint32_t image_count;
    Image images[MAX_SCREEN_IMAGES];
    bool was_presented[MAX_SCREEN_IMAGES];
    VkSemaphore rendered[MAX_SCREEN_IMAGES];
    Flight flights[FRAMES_IN_FLIGHT];
    uint32_t frame;
    uint32_t image; // the one acquired last
} Screen;

// A device that can present to screens.
Gpu screen_gpu_open(void);

void screen_open(Screen *screen, int16_t x, VkExtent2D size);
void screen_resize(Screen *screen, VkExtent2D size);
void screen_close(Screen *screen);

// Acquires an image of each, and clears it in a pass with that label. If `earlier` is given and the
// first one's image has been presented before, what it showed then is copied there first, and the
// result is true.
bool screens_render(Screen *screens, uint32_t count, const char *label, const Buffer *earlier);

// In one call, what each has rendered.
void screens_present(const Screen *screens, uint32_t count);
