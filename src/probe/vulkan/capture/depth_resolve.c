#include "probe/vulkan/capture/depth_resolve.h"

bool can_resolve_depth(const Device *device) {
    return device->instance->api_version >= VK_API_VERSION_1_2 &&
           device->properties.apiVersion >= VK_API_VERSION_1_2;
}

static VkAttachmentDescription2 describe(VkFormat format, VkSampleCountFlagBits samples) {
    bool is_source = samples > 1;
    VkAttachmentLoadOp load =
        is_source ? VK_ATTACHMENT_LOAD_OP_LOAD : VK_ATTACHMENT_LOAD_OP_DONT_CARE;
    return (VkAttachmentDescription2){
        .sType = VK_STRUCTURE_TYPE_ATTACHMENT_DESCRIPTION_2,
        .format = format,
        .samples = samples,
        .loadOp = load,
        .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
        .stencilLoadOp = load,
        .stencilStoreOp = VK_ATTACHMENT_STORE_OP_STORE,
        .initialLayout =
            is_source ? VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL : VK_IMAGE_LAYOUT_UNDEFINED,
        .finalLayout = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
    };
}

static VkAttachmentReference2 refer_to(uint32_t attachment) {
    return (VkAttachmentReference2){
        .sType = VK_STRUCTURE_TYPE_ATTACHMENT_REFERENCE_2,
        .attachment = attachment,
        .layout = VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL,
    };
}

static VkPipelineStageFlags stages_of(uint32_t subpass) {
    return subpass == VK_SUBPASS_EXTERNAL ? VK_PIPELINE_STAGE_ALL_COMMANDS_BIT
                                          : VK_PIPELINE_STAGE_ALL_GRAPHICS_BIT;
}

static VkSubpassDependency2 depend(uint32_t earlier, uint32_t later) {
    return (VkSubpassDependency2){
        .sType = VK_STRUCTURE_TYPE_SUBPASS_DEPENDENCY_2,
        .srcSubpass = earlier,
        .dstSubpass = later,
        .srcStageMask = stages_of(earlier),
        .dstStageMask = stages_of(later),
        .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
        .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
    };
}

// Every driver has SAMPLE_ZERO, but not every one can resolve depth without stencil.
static bool create_pass(const Device *device, const DepthResolveOptions *options,
                        VkRenderPass *pass) {
    VkAttachmentReference2 source = refer_to(0);
    VkAttachmentReference2 target = refer_to(1);
    VkSubpassDescriptionDepthStencilResolve resolve = {
        .sType = VK_STRUCTURE_TYPE_SUBPASS_DESCRIPTION_DEPTH_STENCIL_RESOLVE,
        .depthResolveMode = VK_RESOLVE_MODE_SAMPLE_ZERO_BIT,
        .stencilResolveMode = VK_RESOLVE_MODE_SAMPLE_ZERO_BIT,
        .pDepthStencilResolveAttachment = &target,
    };

    VkRenderPassCreateInfo2 info = {
        .sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO_2,
        .attachmentCount = 2,
        .pAttachments = (VkAttachmentDescription2[]){describe(options->format, options->samples),
                                                     describe(options->format, 1)},
        .subpassCount = 1,
        .pSubpasses = &(VkSubpassDescription2){.sType = VK_STRUCTURE_TYPE_SUBPASS_DESCRIPTION_2,
                                               .pNext = &resolve,
                                               .pDepthStencilAttachment = &source},
        .dependencyCount = 2,
        .pDependencies = (VkSubpassDependency2[]){depend(VK_SUBPASS_EXTERNAL, 0),
                                                  depend(0, VK_SUBPASS_EXTERNAL)},
    };
    return device->next.CreateRenderPass2(device->handle, &info, NULL, pass) == VK_SUCCESS;
}

static bool create_view(const Device *device, VkImage image, VkFormat format,
                        VkImageSubresourceLayers layers, VkImageView *view) {
    VkImageViewCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .image = image,
        .viewType = VK_IMAGE_VIEW_TYPE_2D_ARRAY,
        .format = format,
        .subresourceRange = {format_aspects(format), layers.mipLevel, 1, layers.baseArrayLayer,
                             layers.layerCount},
    };
    return device->next.CreateImageView(device->handle, &info, NULL, view) == VK_SUCCESS;
}

bool depth_resolve_create(const Device *device, DepthResolve *resolve,
                          const DepthResolveOptions *options) {
    VkImageSubresourceLayers whole_target = {.layerCount = options->layers.layerCount};
    *resolve = (DepthResolve){0};
    if (!create_pass(device, options, &resolve->pass) ||
        !create_view(device, options->source, options->format, options->layers,
                     &resolve->views[0]) ||
        !create_view(device, options->target, options->format, whole_target, &resolve->views[1])) {
        return false;
    }

    VkFramebufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
        .renderPass = resolve->pass,
        .attachmentCount = 2,
        .pAttachments = resolve->views,
        .width = options->size.width,
        .height = options->size.height,
        .layers = options->layers.layerCount,
    };
    return device->next.CreateFramebuffer(device->handle, &info, NULL, &resolve->framebuffer) ==
           VK_SUCCESS;
}

void depth_resolve_destroy(const Device *device, const DepthResolve *resolve) {
    if (resolve->pass) {
        device->next.DestroyFramebuffer(device->handle, resolve->framebuffer, NULL);
        device->next.DestroyImageView(device->handle, resolve->views[0], NULL);
        device->next.DestroyImageView(device->handle, resolve->views[1], NULL);
        device->next.DestroyRenderPass(device->handle, resolve->pass, NULL);
    }
}

void depth_resolve_record(const Device *device, VkCommandBuffer commands,
                          const DepthResolve *resolve, VkExtent2D size) {
    VkRenderPassBeginInfo info = {
        .sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
        .renderPass = resolve->pass,
        .framebuffer = resolve->framebuffer,
        .renderArea.extent = size,
    };
    device->next.CmdBeginRenderPass(commands, &info, VK_SUBPASS_CONTENTS_INLINE);
    device->next.CmdEndRenderPass(commands);
}
