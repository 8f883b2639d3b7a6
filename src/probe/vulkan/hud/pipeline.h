// What draws the HUD into images of one format. A device keeps each until its end, so that a resize
// compiles nothing. Safe from any thread.
#pragma once

#include "probe/vulkan/device.h"

// From the panel's pixels to the viewport; `bend` is the palette's.
typedef struct {
    float scale[2];
    float bend;
} HudConstants;

// Calls a vkCreate command, and is true if that succeeded. After a failure, which leaves a handle
// undefined, it is null.
#define CREATED(device, command, info, created)                                     \
    ((device)->next.command((device)->handle, info, NULL, created) == VK_SUCCESS || \
     (*(created) = VK_NULL_HANDLE, false))

#define HUD_STAGES (VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT)

typedef struct {
    const Device *device;
    VkRenderPass pass; // from the layout for presenting, and back to it
    VkDescriptorSetLayout set_layout;
    VkPipelineLayout layout;
    VkPipeline layers[HUD_LAYER_COUNT];
} HudPipeline;

// NULL if the driver refuses.
const HudPipeline *hud_pipeline_for(Device *device, VkFormat format);

// For the values of the device's `hud_pipelines`.
void hud_pipeline_free(void *object);
