// When presented images reached the display, from VK_GOOGLE_display_timing.
//
// The driver tells each time only once. So where the program uses the extension itself we listen to
// its questions, and otherwise we number its presents and ask. As the swapchain, a history is used
// by one thread at a time.
#pragma once

#include "probe/vulkan/device.h"

enum {
    REMEMBERED_PRESENTS = 32
};

// Zero is empty.
typedef struct {
    struct {
        uint32_t present_id;
        Id frame;
    } presents[REMEMBERED_PRESENTS];
    uint32_t count; // ever
} PresentHistory;

// Before a present, on our copy of its info. It asks for no particular time.
void display_timing_note(Device *device, Arena *arena, VkPresentInfoKHR *info);

// After a present, and before a swapchain ends: publishes what the driver has learnt since.
void display_timing_collect(Device *device, VkSwapchainKHR handle);
