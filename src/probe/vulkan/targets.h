// What a pass renders to, alike for render pass instances and dynamic rendering.
#pragma once

#include "probe/vulkan/render_pass.h"

enum {
    MAX_TARGETS = 20
};

typedef struct {
    const ImageView *view; // valid while the pass is being recorded
    AttachmentUse use;
    uint32_t slot;
} Target;

struct Targets {
    Text name; // the program's, or 0
    VkExtent2D area;
    uint32_t view_mask;
    const RenderPass *render_pass; // NULL in dynamic rendering
    uint32_t count;
    Target items[MAX_TARGETS];
};

void targets_of_instance(Targets *targets, Device *device, const VkRenderPassBeginInfo *info);
void targets_of_rendering(Targets *targets, Device *device, const VkRenderingInfo *info);

// A pass that the program did not name is called by its shape, as in "1280x720 2 colour + depth".
Text targets_name(const Targets *targets);

// The hash of the pass's `state`, `attachment` and implied `barrier` rows.
uint64_t targets_state(const Targets *targets);
