#include "probe/vulkan/render_pass.h"

#include "base/hash.h"
#include "probe/vulkan/chain.h"
#include "probe/vulkan/hooks.h"
#include "probe/vulkan/usage.h"

RenderPass *render_pass_of(Device *device, VkRenderPass handle) {
    return handles_get_object(&device->render_passes, KEY(handle));
}

void render_pass_free(void *pass) {
    RenderPass *own = pass;
    if (own) {
        array_free(&own->attachments);
        array_free(&own->subpasses);
        array_free(&own->dependencies);
        free(own);
    }
}

static RenderPass *remember(Device *device, VkRenderPass handle, uint32_t attachments,
                            uint32_t subpasses, uint32_t dependencies) {
    RenderPass *pass = calloc(1, sizeof *pass);
    if (!pass || !array_try_reserve(&pass->attachments, attachments) ||
        !array_try_reserve(&pass->subpasses, subpasses) ||
        !array_try_reserve(&pass->dependencies, dependencies) ||
        !handles_put_object(&device->render_passes, KEY(handle), pass)) {
        render_pass_free(pass);
        return NULL;
    }

    pass->attachments.count = attachments;
    pass->subpasses.count = subpasses;
    pass->dependencies.count = dependencies;
    return pass;
}

static void use(RenderPass *pass, Role role, uint32_t index, VkImageLayout layout) {
    if (index < pass->attachments.count) {
        AttachmentUse *attachment = &pass->attachments.items[index];
        attachment->first_layout = attachment->role ? attachment->first_layout : layout;
        attachment->last_layout = layout;
        attachment->role = role > attachment->role ? role : attachment->role;
    }
}

static void set_dependency(RenderPass *pass, uint32_t index, SubpassDependency dependency) {
    Barrier *barrier = &dependency.barrier;
    barrier->scope =
        barrier->source_access || barrier->target_access ? SCOPE_MEMORY : SCOPE_EXECUTION;
    pass->dependencies.items[index] = dependency;
    pass->hash = hash_add(pass->hash, &dependency, sizeof dependency);
}

// The rest is for both versions of the structures, which name these members alike.

#define ATTACHMENT_USE(from)                                             \
    (AttachmentUse) {                                                    \
        .load = (from).stencilLoadOp == VK_ATTACHMENT_LOAD_OP_LOAD &&    \
                        format_has_stencil((from).format)                \
                    ? VK_ATTACHMENT_LOAD_OP_LOAD                         \
                    : (from).loadOp,                                     \
        .store = (from).storeOp, .initial_layout = (from).initialLayout, \
        .final_layout = (from).finalLayout                               \
    }

#define USE_ALL(pass, role, references, count)                                     \
    for (uint32_t each = 0; (references) && each < (count); each++) {              \
        use(pass, role, (references)[each].attachment, (references)[each].layout); \
    }

#define SET_SUBPASS(pass, index, from, mask)                                                     \
    do {                                                                                         \
        USE_ALL(pass, ROLE_INPUT, (from).pInputAttachments, (from).inputAttachmentCount)         \
        USE_ALL(pass, ROLE_COLOUR, (from).pColorAttachments, (from).colorAttachmentCount)        \
        USE_ALL(pass, ROLE_RESOLVE, (from).pResolveAttachments, (from).colorAttachmentCount)     \
        USE_ALL(pass, ROLE_DEPTH, (from).pDepthStencilAttachment, 1)                             \
        Subpass *subpass = &(pass)->subpasses.items[index];                                      \
        *subpass = (Subpass){.view_mask = (mask)};                                               \
        for (uint32_t each = 0; each < (from).colorAttachmentCount; each++) {                    \
            subpass->colour_count +=                                                             \
                (from).pColorAttachments[each].attachment != VK_ATTACHMENT_UNUSED;               \
        }                                                                                        \
        subpass->has_depth = (from).pDepthStencilAttachment &&                                   \
                             (from).pDepthStencilAttachment->attachment != VK_ATTACHMENT_UNUSED; \
    } while (false)

#define DEPENDENCY(from, masks)                                                              \
    (SubpassDependency) {                                                                    \
        (from)->srcSubpass, (from)->dstSubpass, {                                            \
            .source_stages = (masks)->srcStageMask, .target_stages = (masks)->dstStageMask,  \
            .source_access = (masks)->srcAccessMask, .target_access = (masks)->dstAccessMask \
        }                                                                                    \
    }

static void read_info(RenderPass *pass, const VkRenderPassCreateInfo *info) {
    const VkRenderPassMultiviewCreateInfo *multiview =
        chain_find(info, VK_STRUCTURE_TYPE_RENDER_PASS_MULTIVIEW_CREATE_INFO);

    for (uint32_t index = 0; index < pass->attachments.count; index++) {
        pass->attachments.items[index] = ATTACHMENT_USE(info->pAttachments[index]);
    }
    for (uint32_t index = 0; index < pass->subpasses.count; index++) {
        bool has_mask = multiview && index < multiview->subpassCount;
        SET_SUBPASS(pass, index, info->pSubpasses[index],
                    has_mask ? multiview->pViewMasks[index] : 0);
    }
    for (uint32_t index = 0; index < pass->dependencies.count; index++) {
        set_dependency(pass, index,
                       DEPENDENCY(&info->pDependencies[index], &info->pDependencies[index]));
    }
}

static void use_depth_resolve(RenderPass *pass, const VkSubpassDescription2 *subpass) {
    const VkSubpassDescriptionDepthStencilResolve *resolve =
        chain_find(subpass, VK_STRUCTURE_TYPE_SUBPASS_DESCRIPTION_DEPTH_STENCIL_RESOLVE);
    if (resolve) {
        USE_ALL(pass, ROLE_RESOLVE, resolve->pDepthStencilResolveAttachment, 1)
    }
}

static void read_info2(RenderPass *pass, const VkRenderPassCreateInfo2 *info) {
    for (uint32_t index = 0; index < pass->attachments.count; index++) {
        const VkAttachmentDescription2 *attachment = &info->pAttachments[index];
        const VkAttachmentDescriptionStencilLayout *stencil =
            chain_find(attachment, VK_STRUCTURE_TYPE_ATTACHMENT_DESCRIPTION_STENCIL_LAYOUT);
        pass->attachments.items[index] = ATTACHMENT_USE(*attachment);
        pass->attachments.items[index].stencil_is_apart = stencil != NULL;
    }
    for (uint32_t index = 0; index < pass->subpasses.count; index++) {
        SET_SUBPASS(pass, index, info->pSubpasses[index], info->pSubpasses[index].viewMask);
        use_depth_resolve(pass, &info->pSubpasses[index]);
    }
    for (uint32_t index = 0; index < pass->dependencies.count; index++) {
        const VkSubpassDependency2 *dependency = &info->pDependencies[index];
        const VkMemoryBarrier2 *wide = chain_find(dependency, VK_STRUCTURE_TYPE_MEMORY_BARRIER_2);
        set_dependency(pass, index,
                       wide ? DEPENDENCY(dependency, wide) : DEPENDENCY(dependency, dependency));
    }
}

static VKAPI_ATTR VkResult VKAPI_CALL create(VkDevice handle, const VkRenderPassCreateInfo *info,
                                             const VkAllocationCallbacks *allocator,
                                             VkRenderPass *created) {
    Device *device = device_of(handle);
    VkResult result = device->next.CreateRenderPass(handle, info, allocator, created);
    RenderPass *pass = result == VK_SUCCESS ? remember(device, *created, info->attachmentCount,
                                                       info->subpassCount, info->dependencyCount)
                                            : NULL;
    if (pass) {
        read_info(pass, info);
    }
    return result;
}

static VKAPI_ATTR VkResult VKAPI_CALL create2(VkDevice handle, const VkRenderPassCreateInfo2 *info,
                                              const VkAllocationCallbacks *allocator,
                                              VkRenderPass *created) {
    Device *device = device_of(handle);
    VkResult result = device->next.CreateRenderPass2(handle, info, allocator, created);
    RenderPass *pass = result == VK_SUCCESS ? remember(device, *created, info->attachmentCount,
                                                       info->subpassCount, info->dependencyCount)
                                            : NULL;
    if (pass) {
        read_info2(pass, info);
    }
    return result;
}

static VKAPI_ATTR void VKAPI_CALL destroy(VkDevice handle, VkRenderPass pass,
                                          const VkAllocationCallbacks *allocator) {
    Device *device = device_of(handle);
    render_pass_free(handles_take_object(&device->render_passes, KEY(pass)));
    device->next.DestroyRenderPass(handle, pass, allocator);
}

static VKAPI_ATTR VkResult VKAPI_CALL create_framebuffer(VkDevice handle,
                                                         const VkFramebufferCreateInfo *info,
                                                         const VkAllocationCallbacks *allocator,
                                                         VkFramebuffer *created) {
    Device *device = device_of(handle);
    Arena arena = {0};
    VkFramebufferCreateInfo patched = *info;
    patch_framebuffer(&arena, device, &patched);
    VkResult result = device->next.CreateFramebuffer(handle, &patched, allocator, created);
    arena_free(&arena);

    uint32_t count = info->flags & VK_FRAMEBUFFER_CREATE_IMAGELESS_BIT ? 0 : info->attachmentCount;

    Framebuffer *framebuffer =
        result == VK_SUCCESS ? calloc(1, sizeof *framebuffer + count * sizeof(VkImageView)) : NULL;
    if (!framebuffer || !handles_put_object(&device->framebuffers, KEY(*created), framebuffer)) {
        free(framebuffer);
        return result;
    }
    for (; framebuffer->count < count; framebuffer->count++) {
        framebuffer->views[framebuffer->count] = info->pAttachments[framebuffer->count];
    }
    return result;
}

static VKAPI_ATTR void VKAPI_CALL destroy_framebuffer(VkDevice handle, VkFramebuffer framebuffer,
                                                      const VkAllocationCallbacks *allocator) {
    Device *device = device_of(handle);
    free(handles_take_object(&device->framebuffers, KEY(framebuffer)));
    device->next.DestroyFramebuffer(handle, framebuffer, allocator);
}

const Hook render_pass_hooks[] = {
    HOOK(CreateRenderPass, create),
    HOOK(CreateRenderPass2, create2),
    HOOK(DestroyRenderPass, destroy),
    HOOK(CreateFramebuffer, create_framebuffer),
    HOOK(DestroyFramebuffer, destroy_framebuffer),
    {0},
};
