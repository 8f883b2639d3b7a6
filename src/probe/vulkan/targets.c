#include "probe/vulkan/targets.h"

#include "base/hash.h"
#include "probe/core/intern.h"
#include "probe/core/phrase.h"
#include "probe/core/stream.h"
#include "probe/vulkan/chain.h"

static void add(Targets *targets, Device *device, VkImageView handle, uint32_t slot,
                AttachmentUse use) {
    const ImageView *view = image_view_of(device, handle);
    if (view && use.role != ROLE_UNUSED && targets->count < MAX_TARGETS) {
        targets->items[targets->count++] = (Target){.view = view, .use = use, .slot = slot};
    }
}

// Only what is set here is read: the items are many, and this runs for every pass.
static void start(Targets *targets, VkRect2D area, uint32_t view_mask, const RenderPass *pass) {
    targets->name = pass ? pass->name : 0;
    targets->area = area.extent;
    targets->view_mask = view_mask;
    targets->render_pass = pass;
    targets->count = 0;
}

void targets_of_instance(Targets *targets, Device *device, const VkRenderPassBeginInfo *info) {
    const RenderPass *pass = render_pass_of(device, info->renderPass);
    const Framebuffer *framebuffer =
        handles_get_object(&device->framebuffers, KEY(info->framebuffer));
    start(targets, info->renderArea,
          pass && pass->subpasses.count ? pass->subpasses.items[0].view_mask : 0, pass);
    if (!pass || !framebuffer) {
        return;
    }
    targets->name = targets->name ? targets->name : framebuffer->name;

    const VkRenderPassAttachmentBeginInfo *late =
        chain_find(info, VK_STRUCTURE_TYPE_RENDER_PASS_ATTACHMENT_BEGIN_INFO);
    bool imageless = late && framebuffer->count == 0;
    uint32_t count = imageless ? late->attachmentCount : framebuffer->count;
    for (uint32_t slot = 0; slot < count && slot < pass->attachments.count; slot++) {
        VkImageView view = imageless ? late->pAttachments[slot] : framebuffer->views[slot];
        add(targets, device, view, slot, pass->attachments.items[slot]);
    }
}

static AttachmentUse steady_use(Role role, VkAttachmentLoadOp load, VkAttachmentStoreOp store,
                                VkImageLayout layout) {
    return (AttachmentUse){role, load, store, layout, layout, layout, layout, VK_FALSE};
}

static void add_attachment(Targets *targets, Device *device, Role role, uint32_t slot,
                           const VkRenderingAttachmentInfo *info) {
    if (!info || !info->imageView) {
        return;
    }

    add(targets, device, info->imageView, slot,
        steady_use(role, info->loadOp, info->storeOp, info->imageLayout));
    if (info->resolveMode != VK_RESOLVE_MODE_NONE) {
        add(targets, device, info->resolveImageView, slot,
            steady_use(ROLE_RESOLVE, VK_ATTACHMENT_LOAD_OP_DONT_CARE, VK_ATTACHMENT_STORE_OP_STORE,
                       info->resolveImageLayout));
    }
}

// An image is read if either of its aspects is.
static void add_stencil(AttachmentUse *use, const VkRenderingAttachmentInfo *stencil) {
    if (use->role == ROLE_DEPTH) {
        use->load = stencil->loadOp == VK_ATTACHMENT_LOAD_OP_LOAD ? stencil->loadOp : use->load;
        use->stencil_is_apart = stencil->imageLayout != use->final_layout;
    } else if (stencil->resolveMode != VK_RESOLVE_MODE_NONE) {
        use->stencil_is_apart = stencil->resolveImageLayout != use->final_layout;
    }
}

void targets_of_rendering(Targets *targets, Device *device, const VkRenderingInfo *info) {
    start(targets, info->renderArea, info->viewMask, NULL);
    for (uint32_t slot = 0; slot < info->colorAttachmentCount; slot++) {
        add_attachment(targets, device, ROLE_COLOUR, slot, &info->pColorAttachments[slot]);
    }

    // Where both are given, they are one view.
    const VkRenderingAttachmentInfo *stencil = info->pStencilAttachment;
    uint32_t depth = targets->count;
    bool has_depth = info->pDepthAttachment && info->pDepthAttachment->imageView;
    add_attachment(targets, device, ROLE_DEPTH, info->colorAttachmentCount,
                   has_depth ? info->pDepthAttachment : stencil);

    if (stencil && stencil->imageView) {
        for (size_t index = depth; index < targets->count; index++) {
            add_stencil(&targets->items[index].use, stencil);
        }
    }
}

static uint32_t count_role(const Targets *targets, Role role) {
    uint32_t count = 0;
    for (uint32_t index = 0; index < targets->count; index++) {
        count += targets->items[index].use.role == role;
    }
    return count;
}

Text targets_name(const Targets *targets) {
    if (targets->name) {
        return targets->name;
    }
    return intern_pass_name(targets->area.width, targets->area.height,
                            (int)count_role(targets, ROLE_COLOUR), count_role(targets, ROLE_DEPTH));
}

static void publish_transition(uint64_t state, const Target *target, VkImageLayout from,
                               VkImageLayout to, const char *reason) {
    Barrier barrier = {
        .scope = SCOPE_IMAGE,
        .resource = target->view->image,
        .range = target->view->range,
        .old_layout = from,
        .new_layout = to,
    };
    if (from != to) {
        publish_barrier(state, &barrier, intern_text(reason));
    }
}

// The extensions' values are called NONE_EXT or NONE_KHR in older headers.
static Text operation_text(const EnumName *names, int operation) {
    const char *name = enum_name(names, operation);
    return intern_text(strncmp(name, "NONE", 4) == 0 ? "NONE" : name);
}

static void publish_target(uint64_t state, const Target *target) {
    static const char *const roles[] = {NULL, "input", "resolve", "depth", "colour"};
    const AttachmentUse *use = &target->use;

    publish(&(AttachmentRow){
        .state = state,
        .slot = target->slot,
        .role = intern_text(roles[use->role]),
        .resource = target->view->image,
        .format = enum_text(vk_format_names, target->view->format),
        .samples = target->view->samples,
        .load = operation_text(vk_attachment_load_op_names, use->load),
        .store = operation_text(vk_attachment_store_op_names, use->store),
    });
    publish_transition(state, target, use->initial_layout, use->first_layout,
                       "the attachment's initial layout");
    publish_transition(state, target, use->last_layout, use->final_layout,
                       "the attachment's final layout");
}

static Text describe_dependency(const SubpassDependency *dependency) {
    if (dependency->source == VK_SUBPASS_EXTERNAL) {
        return intern_format("a dependency of subpass %u on earlier work", dependency->target);
    }
    if (dependency->target == VK_SUBPASS_EXTERNAL) {
        return intern_format("a dependency of later work on subpass %u", dependency->source);
    }
    return intern_format("a dependency of subpass %u on subpass %u", dependency->target,
                         dependency->source);
}

static void publish_state(uint64_t state, const Targets *targets) {
    const RenderPass *pass = targets->render_pass;
    for (uint32_t index = 0; index < targets->count; index++) {
        publish_target(state, &targets->items[index]);
    }
    for (size_t index = 0; pass && index < pass->dependencies.count; index++) {
        const SubpassDependency *dependency = &pass->dependencies.items[index];
        publish_barrier(state, &dependency->barrier, describe_dependency(dependency));
    }

    StatePair pairs[] = {
        {"width", intern_number(targets->area.width)},
        {"height", intern_number(targets->area.height)},
        {"colour targets", intern_number(count_role(targets, ROLE_COLOUR))},
        {"depth targets", intern_number(count_role(targets, ROLE_DEPTH))},
        {"view mask", targets->view_mask ? intern_format("0x%x", targets->view_mask) : 0},
    };
    intern_state(state, pairs, COUNT_OF(pairs));
}

uint64_t targets_state(const Targets *targets) {
    uint32_t shape[] = {targets->area.width, targets->area.height, targets->view_mask};
    uint64_t hash =
        hash_add(targets->render_pass ? targets->render_pass->hash : 0, shape, sizeof shape);

    for (const Target *target = targets->items; target < targets->items + targets->count;
         target++) {
        const ImageView *view = target->view;
        hash = hash_add(hash + (uint64_t)view->image, &target->use, sizeof target->use);
        hash = hash_add(hash + view->format + target->slot, &view->range, sizeof view->range);
    }

    hash = hash_of_own_ids(hash);
    if (!is_interned(hash)) {
        publish_state(hash, targets);
    }
    return hash;
}
