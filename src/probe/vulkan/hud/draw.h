// Draws the HUD into images as they are presented. For the thread that is presenting.
#pragma once

#include "probe/vulkan/queue.h"

// Our work waits for the semaphores in `info`, which must be our own copy, and puts its own there.
// Nothing of it is timed. `arena` must outlive the present.
void draw_vulkan_hud(Arena *arena, Queue *queue, VkPresentInfoKHR *info);
