// One command buffer with known state, barriers, targets and indirect arguments, submitted twice.
// The host changes the indirect draw count in between, and the GPU wipes the arguments after use.
#include "gpu/pipelines.h"

#include "nothing.comp.h"
#include "point.vert.h"
#include "white.frag.h"

#include <string.h>

typedef struct {
    VkDrawIndirectCommand draws[3];
    VkDispatchIndirectCommand dispatch;
    uint32_t draw_count;
} Arguments;

typedef struct {
    Gpu gpu;
    Image colour;
    Image depth;
    Buffer arguments;
    VkPipelineLayout layout;
    VkPipeline graphics;
    VkPipeline compute;
} Scene;

static void draw(const Scene *scene, VkCommandBuffer commands) {
    uint32_t constant = 1;
    rendering_begin(commands, &(RenderingOptions){.colour = &scene->colour,
                                                  .depth = &scene->depth,
                                                  .discards_depth = true});
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, scene->graphics);
    set_viewport(commands, scene->colour.size);
    push_constants(commands, scene->layout, &constant, sizeof constant);
    vkCmdDraw(commands, 3, 1, 0, 0);

    constant++;
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, scene->graphics);
    push_constants(commands, scene->layout, &constant, sizeof constant);
    vkCmdDraw(commands, 6, 2, 0, 0);

    vkCmdSetScissor(commands, 0, 1, &(VkRect2D){{1, 2}, {3, 4}});
    vkCmdDrawIndirectCount(commands, scene->arguments.handle, 0, scene->arguments.handle,
                           offsetof(Arguments, draw_count), 3, sizeof(VkDrawIndirectCommand));
    vkCmdEndRendering(commands);
}

static void record(const Scene *scene, VkCommandBuffer commands) {
    gpu_begin(commands, 0);
    image_transition(commands, &scene->colour, VK_IMAGE_LAYOUT_UNDEFINED,
                     VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL);
    image_transition(commands, &scene->depth, VK_IMAGE_LAYOUT_UNDEFINED,
                     VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL);
    draw(scene, commands);

    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, scene->compute);
    vkCmdDispatchIndirect(commands, scene->arguments.handle, offsetof(Arguments, dispatch));
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_DRAW_INDIRECT_BIT,
                         VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 0, NULL, 0, NULL, 0, NULL);
    vkCmdFillBuffer(commands, scene->arguments.handle, 0, sizeof(Arguments), 0);
    CHECK(vkEndCommandBuffer(commands));
}

static void run_twice(const Scene *scene) {
    VkCommandBuffer commands = gpu_new_commands(&scene->gpu, VK_COMMAND_BUFFER_LEVEL_PRIMARY);
    record(scene, commands);

    Arguments arguments = {{{9, 1, 0, 0}, {12, 5, 0, 0}, {15, 7, 0, 0}}, {2, 3, 4}, 2};
    for (; arguments.draw_count <= 3; arguments.draw_count++) {
        memcpy(scene->arguments.mapped, &arguments, sizeof arguments);
        gpu_run(&scene->gpu, commands);
    }
}

int main(void) {
    Scene scene = {.gpu = gpu_open(&(GpuOptions){.name = "state"})};
    Gpu *gpu = &scene.gpu;
    scene.colour = image_create(gpu, &(ImageOptions){.name = "canvas", .size = {32, 16}});
    scene.depth = image_create(gpu, &(ImageOptions){
                                        .name = "distance",
                                        .size = {32, 16},
                                        .format = VK_FORMAT_D32_SFLOAT,
                                        .usage = VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT,
                                    });
    scene.arguments =
        buffer_create(gpu, "arguments", sizeof(Arguments),
                      VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT);
    scene.layout = layout_create(gpu, VK_NULL_HANDLE);
    scene.compute = compute_pipeline_create(gpu, "nothing", scene.layout, CODE(nothing_comp));
    scene.graphics = graphics_pipeline_create(gpu, &(GraphicsOptions){
                                                       .name = "points",
                                                       .layout = scene.layout,
                                                       .vertex = CODE(point_vert),
                                                       .fragment = CODE(white_frag),
                                                       .colour_format = VK_FORMAT_R8G8B8A8_UNORM,
                                                       .depth_format = VK_FORMAT_D32_SFLOAT,
                                                   });

    run_twice(&scene);

    vkDestroyPipeline(gpu->device, scene.graphics, NULL);
    vkDestroyPipeline(gpu->device, scene.compute, NULL);
    vkDestroyPipelineLayout(gpu->device, scene.layout, NULL);
    buffer_destroy(gpu, &scene.arguments);
    image_destroy(gpu, &scene.depth);
    image_destroy(gpu, &scene.colour);
    gpu_close(gpu);
}
