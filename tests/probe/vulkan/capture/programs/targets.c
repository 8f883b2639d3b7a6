// Renders a triangle that differs in every frame to each kind of target, in a labelled pass each.
#include "brush.h"

#include "pattern.frag.h"

static const VkExtent2D size = {50, 30};

typedef struct {
    CanvasOptions options;
    const char *resolved_name;
    bool discards;
    bool is_optional;  // most drivers cannot render to its format
    bool is_imageless; // and only cleared, by a render pass
} Kind;

static const Kind kinds[] = {
    {.options = {.name = "rgba"}},
    {.options = {.name = "rgba srgb", .format = VK_FORMAT_R8G8B8A8_SRGB}},
    {.options = {.name = "bgra", .format = VK_FORMAT_B8G8R8A8_UNORM}},
    {.options = {.name = "bgra srgb", .format = VK_FORMAT_B8G8R8A8_SRGB}},
    {.options = {.name = "red", .format = VK_FORMAT_R8_UNORM, .texel_size = 1}},
    {.options = {.name = "ten bits", .format = VK_FORMAT_A2B10G10R10_UNORM_PACK32}},
    {.options = {.name = "small floats", .format = VK_FORMAT_B10G11R11_UFLOAT_PACK32}},
    {.options = {.name = "halves", .format = VK_FORMAT_R16G16B16A16_SFLOAT, .texel_size = 8}},
    {.options = {.name = "three floats", .format = VK_FORMAT_R32G32B32_SFLOAT, .texel_size = 12},
     .is_optional = true},
    {.options = {.name = "floats", .format = VK_FORMAT_R32G32B32A32_SFLOAT, .texel_size = 16}},
    {.options = {.name = "depth 16", .format = VK_FORMAT_D16_UNORM, .texel_size = 2}},
    {.options = {.name = "depth 32", .format = VK_FORMAT_D32_SFLOAT}},
    {.options = {.name = "depth and stencil", .format = VK_FORMAT_D32_SFLOAT_S8_UINT}},
    {.options = {.name = "samples", .samples = 4}, .resolved_name = "samples resolved"},
    {.options = {.name = "depth samples", .format = VK_FORMAT_D32_SFLOAT, .samples = 4},
     .resolved_name = "depth samples resolved"},
    {.options = {.name = "stencil samples", .format = VK_FORMAT_D32_SFLOAT_S8_UINT, .samples = 4},
     .resolved_name = "stencil samples resolved"},
    {.options = {.name = "layers", .first_layer = 1, .layers = 3}},
    {.options = {.name = "private", .is_private = true}},
    {.options = {.name = "transient", .is_transient = true}},
    {.options = {.name = "imageless", .is_private = true}, .is_imageless = true},
    {.options = {.name = "stated", .is_private = true, .view_states_usage = true},
     .is_imageless = true},
    {.options = {.name = "mip", .mip = 2}},
    {.options = {.name = "discarded", .is_private = true}, .discards = true},
};

typedef struct {
    const Canvas *canvas;
    PassOptions pass;
    VkPipeline brush;
    VkRenderPass render_pass;
    VkFramebuffer framebuffer;
} Subject;

static VkRenderPass create_render_pass(const Gpu *gpu, VkFormat format) {
    const VkImageLayout layout = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
    VkAttachmentDescription attachment = {
        .format = format,
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
        .initialLayout = layout,
        .finalLayout = layout,
    };
    VkSubpassDescription subpass = {.colorAttachmentCount = 1,
                                    .pColorAttachments = &(VkAttachmentReference){0, layout}};
    VkRenderPassCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
        .attachmentCount = 1,
        .pAttachments = &attachment,
        .subpassCount = 1,
        .pSubpasses = &subpass,
    };

    VkRenderPass pass;
    CHECK(vkCreateRenderPass(gpu->device, &info, NULL, &pass));
    return pass;
}

static VkFramebuffer create_imageless(const Gpu *gpu, VkRenderPass pass, const Canvas *canvas) {
    VkFramebufferAttachmentImageInfo image = {
        .sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_ATTACHMENT_IMAGE_INFO,
        .usage = canvas->usage,
        .width = size.width,
        .height = size.height,
        .layerCount = 1,
        .viewFormatCount = 1,
        .pViewFormats = &canvas->options.format,
    };
    VkFramebufferAttachmentsCreateInfo images = {
        .sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_ATTACHMENTS_CREATE_INFO,
        .attachmentImageInfoCount = 1,
        .pAttachmentImageInfos = &image,
    };
    VkFramebufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
        .pNext = &images,
        .flags = VK_FRAMEBUFFER_CREATE_IMAGELESS_BIT,
        .renderPass = pass,
        .attachmentCount = 1,
        .width = size.width,
        .height = size.height,
        .layers = 1,
    };

    VkFramebuffer framebuffer;
    CHECK(vkCreateFramebuffer(gpu->device, &info, NULL, &framebuffer));
    return framebuffer;
}

static Subject prepare(Easel *easel, const Kind *kind) {
    CanvasOptions options = kind->options;
    options.size = size;
    Subject subject = {.canvas = easel_add(easel, options), .pass.discards = kind->discards};
    VkFormat format = subject.canvas->options.format;
    if (kind->is_imageless) {
        subject.render_pass = create_render_pass(&easel->gpu, format);
        subject.framebuffer = create_imageless(&easel->gpu, subject.render_pass, subject.canvas);
        return subject;
    }

    BrushOptions brush = {.samples = options.samples};
    if (is_depth(format)) {
        subject.pass.depth = subject.canvas;
        brush.depth_format = format;
    } else {
        subject.pass.colour = subject.canvas;
        brush.colour_format = format;
        brush.fragment = CODE(pattern_frag);
    }
    subject.brush = brush_create(easel, brush);

    if (kind->resolved_name) {
        subject.pass.resolved = easel_add(
            easel, (CanvasOptions){.name = kind->resolved_name, .size = size, .format = format});
    }
    return subject;
}

static void clear_imageless(VkCommandBuffer commands, const Subject *subject) {
    VkRenderPassAttachmentBeginInfo views = {
        .sType = VK_STRUCTURE_TYPE_RENDER_PASS_ATTACHMENT_BEGIN_INFO,
        .attachmentCount = 1,
        .pAttachments = &subject->canvas->image.view,
    };
    VkRenderPassBeginInfo info = {
        .sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
        .pNext = &views,
        .renderPass = subject->render_pass,
        .framebuffer = subject->framebuffer,
        .renderArea.extent = size,
        .clearValueCount = 1,
        .pClearValues = &(VkClearValue){.color.float32 = {0, 1, 0, 1}},
    };
    vkCmdBeginRenderPass(commands, &info, VK_SUBPASS_CONTENTS_INLINE);
    vkCmdEndRenderPass(commands);
}

static void mark_further_layers(VkCommandBuffer commands, const Canvas *canvas) {
    for (uint32_t layer = 1; layer < canvas->options.layers; layer++) {
        VkClearAttachment blue = {.aspectMask = VK_IMAGE_ASPECT_COLOR_BIT,
                                  .clearValue.color.float32 = {0, 0, 1, 1}};
        VkClearRect bar = {
            .rect.extent = {layer * 10, 5}, .baseArrayLayer = layer, .layerCount = 1};
        vkCmdClearAttachments(commands, 1, &blue, 1, &bar);
    }
}

static void render(const Easel *easel, const Subject *subject) {
    Stroke stroke = {
        .right = 1, .depth = 0.01F * (float)easel->frame, .slope = 0.8F, .seed = easel->frame};
    gpu_begin_label(&easel->gpu, easel->commands, subject->canvas->options.name);

    if (subject->render_pass) {
        clear_imageless(easel->commands, subject);
    } else {
        easel_begin_pass(easel, &subject->pass);
        paint(easel->commands, easel->layout, subject->brush, TRIANGLE, stroke);
        mark_further_layers(easel->commands, subject->canvas);
        vkCmdEndRendering(easel->commands);
    }
    gpu_end_label(&easel->gpu, easel->commands);
}

static bool can_render_to(const Gpu *gpu, VkFormat format) {
    VkFormatProperties properties;
    vkGetPhysicalDeviceFormatProperties(gpu->physical, format, &properties);
    return properties.optimalTilingFeatures & VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BIT;
}

int main(int count, char **words) {
    static Easel easel;
    Subject subjects[COUNT_OF(kinds)];
    size_t subject_count = 0;
    easel_open(&easel, count, words, &(GpuOptions){0});
    for (size_t index = 0; index < COUNT_OF(kinds); index++) {
        if (!kinds[index].is_optional || can_render_to(&easel.gpu, kinds[index].options.format)) {
            subjects[subject_count++] = prepare(&easel, &kinds[index]);
        }
    }

    while (easel.frame < FRAME_COUNT) {
        easel_begin(&easel, VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT);
        for (size_t index = 0; index < subject_count; index++) {
            render(&easel, &subjects[index]);
        }
        easel_end(&easel);
        easel_run(&easel);
    }

    for (size_t index = 0; index < subject_count; index++) {
        vkDestroyFramebuffer(easel.gpu.device, subjects[index].framebuffer, NULL);
        vkDestroyRenderPass(easel.gpu.device, subjects[index].render_pass, NULL);
    }
    easel_close(&easel);
}
