// The HUD's pixels as they were last drawn in a swapchain. A software driver takes far longer to
// blend them than to copy them, so there they are drawn only when the HUD changes, and copied into
// the frames between. What shows through the panel then moves at the pace of its plots.
// Like the swapchain, for one thread at a time.
#pragma once

#include "probe/vulkan/own_memory.h"
#include "probe/vulkan/queue.h"
#include "probe/vulkan/swapchain.h"

// Without `pixels`, every frame is drawn.
typedef struct {
    OwnBuffer pixels;
    uint32_t version; // of the list that they show; 0 for none
    VkRect2D area;
} Keepsake;

// Leaves it without pixels where those are of no use, or cannot be had.
void keepsake_create(Keepsake *keepsake, const Queue *queue, const Swapchain *swapchain);

// Each finds and leaves the image ready for presenting.
void keepsake_record_taking(const Keepsake *keepsake, const Device *device,
                            VkCommandBuffer commands, VkImage image, VkRect2D area);
void keepsake_record_pasting(const Keepsake *keepsake, const Device *device,
                             VkCommandBuffer commands, VkImage image, VkRect2D area);
