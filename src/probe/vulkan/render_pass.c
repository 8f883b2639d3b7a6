#include "probe/vulkan/render_pass.h"

#include "base/range.h"
#include "probe/vulkan/chain.h"
#include "probe/vulkan/hooks.h"

RenderPass *render_pass_of(Device *device, VkRenderPass handle) {
    return handles_get_object(&device->render_passes, KEY(handle));
}

static RenderPass *remember(Device *device, VkRenderPass handle, uint32_t subpass_count) {
    RenderPass *pass = calloc(1, sizeof *pass + subpass_count * sizeof *pass->view_masks);
    if (!pass || !handles_put_object(&device->render_passes, KEY(handle), pass)) {
        free(pass);
        return NULL;
    }
    pass->subpass_count = subpass_count;
    return pass;
}

// For both versions of VkSubpassDescription.
#define ADD_TARGETS(pass, subpass)                                                            \
    do {                                                                                      \
        (pass)->colour_count = larger((pass)->colour_count, (subpass)->colorAttachmentCount); \
        (pass)->has_depth |=                                                                  \
            (subpass)->pDepthStencilAttachment &&                                             \
            (subpass)->pDepthStencilAttachment->attachment != VK_ATTACHMENT_UNUSED;           \
    } while (false)

static VKAPI_ATTR VkResult VKAPI_CALL create(VkDevice handle, const VkRenderPassCreateInfo *info,
                                             const VkAllocationCallbacks *allocator,
                                             VkRenderPass *created) {
    Device *device = device_of(handle);
    VkResult result = device->next.CreateRenderPass(handle, info, allocator, created);
    RenderPass *pass = result == VK_SUCCESS ? remember(device, *created, info->subpassCount) : NULL;
    const VkRenderPassMultiviewCreateInfo *multiview =
        chain_find(info, VK_STRUCTURE_TYPE_RENDER_PASS_MULTIVIEW_CREATE_INFO);

    for (uint32_t index = 0; pass && index < info->subpassCount; index++) {
        ADD_TARGETS(pass, &info->pSubpasses[index]);
        if (multiview && index < multiview->subpassCount) {
            pass->view_masks[index] = multiview->pViewMasks[index];
        }
    }
    return result;
}

static VKAPI_ATTR VkResult VKAPI_CALL create2(VkDevice handle, const VkRenderPassCreateInfo2 *info,
                                              const VkAllocationCallbacks *allocator,
                                              VkRenderPass *created) {
    Device *device = device_of(handle);
    VkResult result = device->next.CreateRenderPass2(handle, info, allocator, created);
    RenderPass *pass = result == VK_SUCCESS ? remember(device, *created, info->subpassCount) : NULL;

    for (uint32_t index = 0; pass && index < info->subpassCount; index++) {
        ADD_TARGETS(pass, &info->pSubpasses[index]);
        pass->view_masks[index] = info->pSubpasses[index].viewMask;
    }
    return result;
}

static VKAPI_ATTR void VKAPI_CALL destroy(VkDevice handle, VkRenderPass pass,
                                          const VkAllocationCallbacks *allocator) {
    Device *device = device_of(handle);
    free(handles_take_object(&device->render_passes, KEY(pass)));
    device->next.DestroyRenderPass(handle, pass, allocator);
}

const Hook render_pass_hooks[] = {
    HOOK(CreateRenderPass, create),
    HOOK(CreateRenderPass2, create2),
    HOOK(DestroyRenderPass, destroy),
    {0},
};
