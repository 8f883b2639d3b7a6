// A swapchain's objects for drawing the HUD. Like the swapchain, for one thread at a time.
#pragma once

#include "probe/core/hud.h"
#include "probe/vulkan/hud/keepsake.h"
#include "probe/vulkan/hud/pipeline.h"
#include "probe/vulkan/own_memory.h"
#include "probe/vulkan/swapchain.h"

// The atlas only grows, so it can be written while the GPU reads it.
typedef struct {
    float colours[HUD_COLOURS][4];
    unsigned char atlas[HUD_ATLAS_SIDE * HUD_ATLAS_SIDE];
} HudInks;

typedef struct {
    VkDrawIndirectCommand draws[HUD_LAYER_COUNT];
    HudVertex vertices[HUD_MAX_VERTICES];
} HudGeometry;

// One drawing of the HUD, which is submitted again and again. It is recorded anew only when the
// panel moves or changes size.
typedef struct {
    OwnBuffer geometry;
    VkCommandBuffer drawing;
    VkCommandBuffer pasting; // of the keepsake, in place of that
    VkFence fence;
    bool is_pending;
    uint32_t version; // of the list in `geometry`
    HudPanel panel;
    VkRect2D area; // that both are recorded for
} Sheet;

// An image can be acquired again before the GPU is done with its last frame, and no thread may
// wait for that.
enum {
    SHEETS_PER_IMAGE = 3
};

typedef struct {
    VkImageView view;
    VkFramebuffer framebuffer;
    VkSemaphore drawn; // signalled again only after the image has been acquired again
    Sheet sheets[SHEETS_PER_IMAGE];
} OverlayImage;

struct Overlay {
    Device *device;
    const HudPipeline *pipeline;
    uint32_t family;
    VkCommandPool pool;
    VkDescriptorPool set_pool;
    VkDescriptorSet set;
    OwnBuffer inks;
    uint32_t atlas_version;
    float bend;
    Keepsake keepsake;
    OverlayImage images[MAX_SWAPCHAIN_IMAGES];
};

// For the queues of that one's family. NULL on failure.
Overlay *overlay_create(const Queue *queue, const Swapchain *swapchain, const HudBoard *board);

// A sheet for that image which the GPU is not using. NULL if there is none to be had.
Sheet *overlay_take_sheet(Overlay *overlay, const Swapchain *swapchain, uint32_t image);

// These take NULL too. The program cannot know of our work, so it is waited for before the
// swapchain is destroyed; the overlay goes after that, since presents may hold its semaphores.
void overlay_await(const Overlay *overlay);
void overlay_destroy(Overlay *overlay);
