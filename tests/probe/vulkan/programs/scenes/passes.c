// Every way to put draws in a pass.
#include "scene.h"

static void mixed(Stage *stage) {
    VkPipeline other = stage_new_paint(stage, (GraphicsOptions){.name = "other"});
    VkCommandBuffer commands = stage_begin(stage, "main", 0);

    gpu_begin_label(&stage->gpu, commands, "world");
    paint_bands(stage, commands, 2);
    gpu_end_label(&stage->gpu, commands);
    full_barrier(commands);
    dispatch(stage, commands, 3);

    begin_painting(stage, commands, 0);
    bind_paint(stage, commands, stage->paint);
    draw_band(commands, 2);
    gpu_begin_label(&stage->gpu, commands, "overlay");
    bind_paint(stage, commands, other);
    draw_band(commands, 3);
    gpu_end_label(&stage->gpu, commands);
    vkCmdEndRendering(commands);

    stage_finish(stage, commands);
    vkDestroyPipeline(stage->gpu.device, other, NULL);
}

static void many_draws(Stage *stage) {
    VkCommandBuffer commands = stage_begin(stage, NULL, 0);
    paint_bands(stage, commands, 1200);
    stage_finish(stage, commands);
}

static VkCommandBuffer secondary_with_draw(const Stage *stage, VkPipeline pipeline, uint32_t band,
                                           VkCommandBufferInheritanceInfo inheritance) {
    VkCommandBuffer commands =
        stage_begin_secondary(stage, VK_COMMAND_BUFFER_USAGE_RENDER_PASS_CONTINUE_BIT, inheritance);
    bind_paint(stage, commands, pipeline);
    draw_band(commands, band);
    CHECK(vkEndCommandBuffer(commands));
    return commands;
}

static void draw_through_secondary(const Stage *stage, VkCommandBuffer commands, uint32_t band,
                                   RenderingOptions pass) {
    VkCommandBufferInheritanceRenderingInfo rendering = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_INHERITANCE_RENDERING_INFO,
        .flags = pass.flags,
        .viewMask = pass.view_mask,
        .colorAttachmentCount = 1,
        .pColorAttachmentFormats = &(VkFormat){VK_FORMAT_R8G8B8A8_UNORM},
        .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT,
    };
    VkCommandBuffer secondary = secondary_with_draw(
        stage, stage->paint, band, (VkCommandBufferInheritanceInfo){.pNext = &rendering});
    vkCmdExecuteCommands(commands, 1, &secondary);
}

static void secondaries(Stage *stage) {
    VkCommandBuffer commands = stage_begin(stage, NULL, 0);
    begin_painting(stage, commands, VK_RENDERING_CONTENTS_SECONDARY_COMMAND_BUFFERS_BIT);
    draw_through_secondary(stage, commands, 0, (RenderingOptions){0});
    draw_through_secondary(stage, commands, 1, (RenderingOptions){0});
    vkCmdEndRendering(commands);
    stage_finish(stage, commands);
}

// One pass over three command buffers. With "secondaries", those hold the draws.
static void suspended(Stage *stage) {
    static const VkRenderingFlags flags[] = {
        VK_RENDERING_SUSPENDING_BIT,
        VK_RENDERING_SUSPENDING_BIT | VK_RENDERING_RESUMING_BIT,
        VK_RENDERING_RESUMING_BIT,
    };
    VkCommandBuffer parts[COUNT_OF(flags)];

    for (uint32_t index = 0; index < COUNT_OF(parts); index++) {
        VkCommandBuffer commands = parts[index] = stage_begin(stage, NULL, 0);
        if (stage_has_argument(stage, "secondaries")) {
            begin_painting(stage, commands,
                           flags[index] | VK_RENDERING_CONTENTS_SECONDARY_COMMAND_BUFFERS_BIT);
            draw_through_secondary(stage, commands, index,
                                   (RenderingOptions){.flags = flags[index]});
        } else {
            begin_painting(stage, commands, flags[index]);
            bind_paint(stage, commands, stage->paint);
            draw_band(commands, index);
        }
        vkCmdEndRendering(commands);
        CHECK(vkEndCommandBuffer(commands));
    }
    submit_all(stage->gpu.queue, COUNT_OF(parts), parts);
}

// Two draws inline, and then one through a secondary.
static void multiview(Stage *stage) {
    Image eyes =
        image_create(&stage->gpu, &(ImageOptions){.size = stage->target.size, .layers = 2});
    Stage stereo = *stage;
    stereo.paint = stage_new_paint(stage, (GraphicsOptions){.name = "stereo", .view_mask = 3});

    VkCommandBuffer commands = stage_begin(stage, NULL, 0);
    image_transition(commands, &eyes, VK_IMAGE_LAYOUT_UNDEFINED,
                     VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL);
    rendering_begin(commands, &(RenderingOptions){.colour = &eyes, .view_mask = 3});
    bind_paint(stage, commands, stereo.paint);
    draw_band(commands, 0);
    draw_band(commands, 1);
    vkCmdEndRendering(commands);

    full_barrier(commands);
    rendering_begin(commands, &(RenderingOptions){
                                  .colour = &eyes,
                                  .view_mask = 3,
                                  .flags = VK_RENDERING_CONTENTS_SECONDARY_COMMAND_BUFFERS_BIT});
    draw_through_secondary(&stereo, commands, 2, (RenderingOptions){.view_mask = 3});
    vkCmdEndRendering(commands);
    stage_finish(stage, commands);

    vkDestroyPipeline(stage->gpu.device, stereo.paint, NULL);
    image_destroy(&stage->gpu, &eyes);
}

static VkRenderPass create_two_subpasses(const Stage *stage) {
    const VkImageLayout layout = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
    const VkPipelineStageFlags output = VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT;
    const VkAccessFlags write = VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT;
    VkSubpassDescription subpass = {.colorAttachmentCount = 1,
                                    .pColorAttachments = &(VkAttachmentReference){0, layout}};
    VkRenderPassCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
        .attachmentCount = 1,
        .pAttachments =
            &(VkAttachmentDescription){
                .format = VK_FORMAT_R8G8B8A8_UNORM,
                .samples = VK_SAMPLE_COUNT_1_BIT,
                .initialLayout = layout,
                .finalLayout = layout,
            },
        .subpassCount = 2,
        .pSubpasses = (VkSubpassDescription[]){subpass, subpass},
        .dependencyCount = 1,
        .pDependencies = &(VkSubpassDependency){0, 1, output, output, write, write, 0},
    };

    VkRenderPass pass;
    CHECK(vkCreateRenderPass(stage->gpu.device, &info, NULL, &pass));
    gpu_name(&stage->gpu, VK_OBJECT_TYPE_RENDER_PASS, (uint64_t)pass, "deferred");
    return pass;
}

// The first subpass is inline, and the second takes only secondaries.
static void run_subpasses(const Stage *stage, const VkRenderPassBeginInfo *info,
                          const VkPipeline pipelines[2], bool newer_commands) {
    const VkSubpassContents later = VK_SUBPASS_CONTENTS_SECONDARY_COMMAND_BUFFERS;
    const VkSubpassBeginInfo first = {.sType = VK_STRUCTURE_TYPE_SUBPASS_BEGIN_INFO};
    const VkSubpassBeginInfo second = {.sType = first.sType, .contents = later};
    const VkSubpassEndInfo end = {.sType = VK_STRUCTURE_TYPE_SUBPASS_END_INFO};
    VkCommandBuffer secondary = secondary_with_draw(
        stage, pipelines[1], 1,
        (VkCommandBufferInheritanceInfo){.renderPass = info->renderPass, .subpass = 1});

    VkCommandBuffer commands = stage_begin(stage, NULL, 0);
    newer_commands ? vkCmdBeginRenderPass2(commands, info, &first)
                   : vkCmdBeginRenderPass(commands, info, first.contents);
    bind_paint(stage, commands, pipelines[0]);
    draw_band(commands, 0);
    newer_commands ? vkCmdNextSubpass2(commands, &second, &end) : vkCmdNextSubpass(commands, later);
    vkCmdExecuteCommands(commands, 1, &secondary);
    newer_commands ? vkCmdEndRenderPass2(commands, &end) : vkCmdEndRenderPass(commands);
    stage_finish(stage, commands);
}

static void subpasses(Stage *stage) {
    VkDevice device = stage->gpu.device;
    VkRenderPass pass = create_two_subpasses(stage);
    VkPipeline pipelines[] = {
        stage_new_paint(stage, (GraphicsOptions){.name = "geometry", .render_pass = pass}),
        stage_new_paint(stage,
                        (GraphicsOptions){.name = "light", .render_pass = pass, .subpass = 1}),
    };
    VkFramebufferCreateInfo framebuffer = {
        .sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
        .renderPass = pass,
        .attachmentCount = 1,
        .pAttachments = &stage->target.view,
        .width = stage->target.size.width,
        .height = stage->target.size.height,
        .layers = 1,
    };
    VkRenderPassBeginInfo begin = {
        .sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
        .renderPass = pass,
        .renderArea.extent = stage->target.size,
    };
    CHECK(vkCreateFramebuffer(device, &framebuffer, NULL, &begin.framebuffer));

    run_subpasses(stage, &begin, pipelines, false);
    run_subpasses(stage, &begin, pipelines, true);

    vkDestroyFramebuffer(device, begin.framebuffer, NULL);
    vkDestroyPipeline(device, pipelines[0], NULL);
    vkDestroyPipeline(device, pipelines[1], NULL);
    vkDestroyRenderPass(device, pass, NULL);
}

const Scene pass_scenes[] = {
    {.name = "mixed", .play = mixed},
    {.name = "many-draws", .play = many_draws},
    {.name = "secondaries", .play = secondaries},
    {.name = "suspended", .play = suspended},
    {.name = "multiview", .play = multiview},
    {.name = "subpasses", .play = subpasses},
    {0},
};
