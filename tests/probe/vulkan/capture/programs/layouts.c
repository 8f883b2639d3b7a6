// Clears depth and stencil targets whose aspects are in different layouts: one by dynamic
// rendering, and one by a render pass that resolves into it.
#include "easel.h"

#define DEPTH_LAYOUT VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL
#define STENCIL_LAYOUT VK_IMAGE_LAYOUT_GENERAL
#define USUAL_LAYOUT VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL

static const VkFormat format = VK_FORMAT_D32_SFLOAT_S8_UINT;
static const VkExtent2D size = {8, 4};
static const VkClearValue quarter = {.depthStencil.depth = 0.25F};

static void move(VkCommandBuffer commands, const Canvas *canvas, VkImageAspectFlags aspect,
                 VkImageLayout from, VkImageLayout to) {
    Image part = canvas->image;
    part.range.aspectMask = aspect;
    image_transition(commands, &part, from, to);
}

static void reunite(VkCommandBuffer commands, const Canvas *canvas) {
    move(commands, canvas, VK_IMAGE_ASPECT_DEPTH_BIT, DEPTH_LAYOUT, USUAL_LAYOUT);
    move(commands, canvas, VK_IMAGE_ASPECT_STENCIL_BIT, STENCIL_LAYOUT, USUAL_LAYOUT);
}

static void clear_dynamically(VkCommandBuffer commands, const Canvas *canvas) {
    VkRenderingAttachmentInfo depth = {
        .sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
        .imageView = canvas->image.view,
        .imageLayout = DEPTH_LAYOUT,
        .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
        .clearValue = quarter,
    };
    VkRenderingAttachmentInfo stencil = depth;
    stencil.imageLayout = STENCIL_LAYOUT;
    VkRenderingInfo info = {
        .sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
        .renderArea.extent = size,
        .layerCount = 1,
        .pDepthAttachment = &depth,
        .pStencilAttachment = &stencil,
    };

    move(commands, canvas, VK_IMAGE_ASPECT_DEPTH_BIT, USUAL_LAYOUT, DEPTH_LAYOUT);
    move(commands, canvas, VK_IMAGE_ASPECT_STENCIL_BIT, USUAL_LAYOUT, STENCIL_LAYOUT);
    vkCmdBeginRendering(commands, &info);
    vkCmdEndRendering(commands);
    reunite(commands, canvas);
}

static VkAttachmentReference2 refer_to(uint32_t attachment) {
    return (VkAttachmentReference2){.sType = VK_STRUCTURE_TYPE_ATTACHMENT_REFERENCE_2,
                                    .attachment = attachment,
                                    .layout = USUAL_LAYOUT};
}

static VkRenderPass create_resolving_pass(const Gpu *gpu) {
    VkAttachmentDescriptionStencilLayout stencil = {
        .sType = VK_STRUCTURE_TYPE_ATTACHMENT_DESCRIPTION_STENCIL_LAYOUT,
        .stencilInitialLayout = VK_IMAGE_LAYOUT_STENCIL_ATTACHMENT_OPTIMAL,
        .stencilFinalLayout = STENCIL_LAYOUT,
    };
    VkAttachmentDescription2 samples = {
        .sType = VK_STRUCTURE_TYPE_ATTACHMENT_DESCRIPTION_2,
        .format = format,
        .samples = VK_SAMPLE_COUNT_4_BIT,
        .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
        .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
        .initialLayout = USUAL_LAYOUT,
        .finalLayout = USUAL_LAYOUT,
    };
    VkAttachmentDescription2 resolved = samples;
    resolved.pNext = &stencil;
    resolved.samples = VK_SAMPLE_COUNT_1_BIT;
    resolved.initialLayout = VK_IMAGE_LAYOUT_DEPTH_ATTACHMENT_OPTIMAL;
    resolved.finalLayout = DEPTH_LAYOUT;

    VkAttachmentReference2 references[] = {refer_to(0), refer_to(1)};
    VkSubpassDescriptionDepthStencilResolve resolve = {
        .sType = VK_STRUCTURE_TYPE_SUBPASS_DESCRIPTION_DEPTH_STENCIL_RESOLVE,
        .depthResolveMode = VK_RESOLVE_MODE_SAMPLE_ZERO_BIT,
        .stencilResolveMode = VK_RESOLVE_MODE_SAMPLE_ZERO_BIT,
        .pDepthStencilResolveAttachment = &references[1],
    };
    VkSubpassDependency2 onwards = {
        .sType = VK_STRUCTURE_TYPE_SUBPASS_DEPENDENCY_2,
        .dstSubpass = VK_SUBPASS_EXTERNAL,
        .srcStageMask = VK_PIPELINE_STAGE_ALL_GRAPHICS_BIT,
        .dstStageMask = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
        .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
        .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
    };
    VkRenderPassCreateInfo2 info = {
        .sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO_2,
        .attachmentCount = 2,
        .pAttachments = (VkAttachmentDescription2[]){samples, resolved},
        .subpassCount = 1,
        .pSubpasses = &(VkSubpassDescription2){.sType = VK_STRUCTURE_TYPE_SUBPASS_DESCRIPTION_2,
                                               .pNext = &resolve,
                                               .pDepthStencilAttachment = &references[0]},
        .dependencyCount = 1,
        .pDependencies = &onwards,
    };

    VkRenderPass pass;
    CHECK(vkCreateRenderPass2(gpu->device, &info, NULL, &pass));
    return pass;
}

static VkFramebuffer create_framebuffer(const Gpu *gpu, VkRenderPass pass, const Canvas *samples,
                                        const Canvas *resolved) {
    VkFramebufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
        .renderPass = pass,
        .attachmentCount = 2,
        .pAttachments = (VkImageView[]){samples->image.view, resolved->image.view},
        .width = size.width,
        .height = size.height,
        .layers = 1,
    };
    VkFramebuffer framebuffer;
    CHECK(vkCreateFramebuffer(gpu->device, &info, NULL, &framebuffer));
    return framebuffer;
}

static const Canvas *add_canvas(Easel *easel, const char *name, VkSampleCountFlagBits samples) {
    return easel_add(
        easel, (CanvasOptions){.name = name, .size = size, .format = format, .samples = samples});
}

int main(int count, char **words) {
    static Easel easel;
    easel_open(&easel, count, words, &(GpuOptions){0});
    const Canvas *dynamic = add_canvas(&easel, "dynamic", VK_SAMPLE_COUNT_1_BIT);
    const Canvas *samples = add_canvas(&easel, "samples", VK_SAMPLE_COUNT_4_BIT);
    const Canvas *resolved = add_canvas(&easel, "resolved", VK_SAMPLE_COUNT_1_BIT);

    VkRenderPass pass = create_resolving_pass(&easel.gpu);
    VkRenderPassBeginInfo begin = {
        .sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
        .renderPass = pass,
        .framebuffer = create_framebuffer(&easel.gpu, pass, samples, resolved),
        .renderArea.extent = size,
        .clearValueCount = 2,
        .pClearValues = (VkClearValue[]){quarter, quarter},
    };

    while (easel.frame < FRAME_COUNT) {
        easel_begin(&easel, VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT);
        clear_dynamically(easel.commands, dynamic);
        vkCmdBeginRenderPass(easel.commands, &begin, VK_SUBPASS_CONTENTS_INLINE);
        vkCmdEndRenderPass(easel.commands);
        reunite(easel.commands, resolved);
        easel_end(&easel);
        easel_run(&easel);
    }

    vkDestroyFramebuffer(easel.gpu.device, begin.framebuffer, NULL);
    vkDestroyRenderPass(easel.gpu.device, pass, NULL);
    easel_close(&easel);
}
