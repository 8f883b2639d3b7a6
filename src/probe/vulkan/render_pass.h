// A VkRenderPass. Constant once made, apart from its name.
#pragma once

#include "probe/vulkan/command_buffer.h"

struct RenderPass {
    Text name;
    uint32_t colour_count; // the most that any subpass has
    bool has_depth;
    uint32_t subpass_count;
    uint32_t view_masks[];
};

// NULL for a null handle, or if memory ran out when it was made.
RenderPass *render_pass_of(Device *device, VkRenderPass handle);
