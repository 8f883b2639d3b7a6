// A VkRenderPass and a VkFramebuffer. Constant once made, apart from their names.
#pragma once

#include "probe/vulkan/barrier.h"
#include "probe/vulkan/command_buffer.h"
#include "probe/vulkan/image.h"

typedef enum {
    ROLE_UNUSED,
    ROLE_INPUT,
    ROLE_RESOLVE,
    ROLE_DEPTH,
    ROLE_COLOUR
} Role;

// How a pass uses one attachment. Hashed as bytes, so it has no padding.
typedef struct {
    Role role; // the weightiest that it has in any subpass
    VkAttachmentLoadOp load;
    VkAttachmentStoreOp store;
    VkImageLayout initial_layout;
    VkImageLayout first_layout; // in the first subpass that uses it
    VkImageLayout last_layout;
    VkImageLayout final_layout;
    VkBool32 stencil_is_apart; // it may end in another layout than that
} AttachmentUse;

typedef struct {
    uint32_t view_mask;
    uint32_t colour_count;
    bool has_depth;
} Subpass;

typedef struct {
    uint32_t source;
    uint32_t target;
    Barrier barrier;
} SubpassDependency;

struct RenderPass {
    Text name;
    uint64_t hash; // of its dependencies
    Array(AttachmentUse) attachments;
    Array(Subpass) subpasses;
    Array(SubpassDependency) dependencies;
};

typedef struct {
    Text name;
    uint32_t count; // 0 if it is imageless
    VkImageView views[];
} Framebuffer;

// NULL for a null handle, or if memory ran out when it was made.
RenderPass *render_pass_of(Device *device, VkRenderPass handle);

// Frees a RenderPass.
void render_pass_free(void *pass);
