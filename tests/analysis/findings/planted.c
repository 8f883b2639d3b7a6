// A renderer with two frames in flight and nothing wrong, apart from the fault that it is told to
// have: planted FAULT [ROUNDS]. ROUNDS sets how long the GPU works on a frame.
#include "gpu/pipelines.h"

#include "cover.vert.h"
#include "grind.frag.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum {
    FRAMES = 40,
    FAULTY_FRAME = 25,
    IN_FLIGHT = 2,
    SIDE = 128,
    LEAK_BYTES = 65536,
};

typedef struct {
    const char *fault;
    int rounds;

    Gpu gpu;
    VkPipelineLayout layout;
    VkPipeline pipeline;
    Image colour;
    Image depth;
    Buffer picture;
    VkCommandBuffer commands[IN_FLIGHT];
    VkFence fences[IN_FLIGHT];
    Buffer leaks[FRAMES];
} Renderer;

static bool has(const Renderer *renderer, const char *fault) {
    return strcmp(renderer->fault, fault) == 0;
}

static long microseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

static VkPipeline compile(const Renderer *renderer, const char *name, VkFormat format) {
    return graphics_pipeline_create(&renderer->gpu, &(GraphicsOptions){
                                                        .name = name,
                                                        .layout = renderer->layout,
                                                        .vertex = CODE(cover_vert),
                                                        .fragment = CODE(grind_frag),
                                                        .colour_format = format,
                                                        .depth_format = VK_FORMAT_D32_SFLOAT,
                                                    });
}

static void set_up(Renderer *renderer) {
    const Gpu *gpu = &renderer->gpu;
    renderer->layout = layout_create(gpu, VK_NULL_HANDLE);
    renderer->pipeline = compile(renderer, "grind", VK_FORMAT_R8G8B8A8_UNORM);
    renderer->colour = image_create(gpu, &(ImageOptions){.name = "colour", .size = {SIDE, SIDE}});
    renderer->depth = image_create(gpu, &(ImageOptions){
                                            .name = "depth",
                                            .size = {SIDE, SIDE},
                                            .format = VK_FORMAT_D32_SFLOAT,
                                            .usage = VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT,
                                        });
    renderer->picture =
        buffer_create(gpu, "picture", SIDE * SIDE * 4, VK_BUFFER_USAGE_TRANSFER_DST_BIT);

    VkFenceCreateInfo signalled = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO,
                                   .flags = VK_FENCE_CREATE_SIGNALED_BIT};
    for (int slot = 0; slot < IN_FLIGHT; slot++) {
        renderer->commands[slot] = gpu_new_commands(gpu, VK_COMMAND_BUFFER_LEVEL_PRIMARY);
        CHECK(vkCreateFence(gpu->device, &signalled, NULL, &renderer->fences[slot]));
    }
}

static void add_barrier(VkCommandBuffer commands, VkAccessFlags after) {
    VkMemoryBarrier barrier = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
        .srcAccessMask = after,
        .dstAccessMask = VK_ACCESS_TRANSFER_READ_BIT,
    };
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_TRANSFER_BIT,
                         0, 1, &barrier, 0, NULL, 0, NULL);
}

static void record(const Renderer *renderer, VkCommandBuffer commands, int rounds) {
    gpu_begin(commands, VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT);
    image_transition(commands, &renderer->colour, VK_IMAGE_LAYOUT_UNDEFINED,
                     VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL);
    image_transition(commands, &renderer->depth, VK_IMAGE_LAYOUT_UNDEFINED,
                     VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL);

    gpu_begin_label(&renderer->gpu, commands, "scene");
    rendering_begin(commands,
                    &(RenderingOptions){.colour = &renderer->colour,
                                        .depth = &renderer->depth,
                                        .discards_depth = !has(renderer, "unread_target")});
    set_viewport(commands, renderer->colour.size);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, renderer->pipeline);
    push_constants(commands, renderer->layout, &rounds, sizeof rounds);
    vkCmdDraw(commands, 3, 1, 0, 0);
    vkCmdEndRendering(commands);
    gpu_end_label(&renderer->gpu, commands);

    image_transition(commands, &renderer->colour, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL,
                     VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
    image_copy_to(commands, &renderer->colour, &renderer->picture);
    if (has(renderer, "needless_barriers")) {
        add_barrier(commands, VK_ACCESS_TRANSFER_READ_BIT);
        add_barrier(commands, VK_ACCESS_TRANSFER_WRITE_BIT);
        add_barrier(commands, VK_ACCESS_TRANSFER_WRITE_BIT);
    }
    CHECK(vkEndCommandBuffer(commands));
}

static void submit(const Renderer *renderer, int frame) {
    const Gpu *gpu = &renderer->gpu;
    const VkFence *fence = &renderer->fences[frame % IN_FLIGHT];
    const VkCommandBuffer *commands = &renderer->commands[frame % IN_FLIGHT];
    CHECK(vkWaitForFences(gpu->device, 1, fence, VK_TRUE, UINT64_MAX));
    CHECK(vkResetFences(gpu->device, 1, fence));

    bool slow = has(renderer, "slow_frame") && frame == FAULTY_FRAME;
    record(renderer, *commands, renderer->rounds * (slow ? 40 : 1));
    VkSubmitInfo info = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                         .commandBufferCount = 1,
                         .pCommandBuffers = commands};
    CHECK(vkQueueSubmit(gpu->queue, 1, &info, *fence));
}

// The CPU's own work is sized by the GPU's, so that the faults show on a GPU of any speed.
static void misbehave(Renderer *renderer, int frame, long start) {
    const Gpu *gpu = &renderer->gpu;
    if (has(renderer, "cpu_blocked")) {
        CHECK(vkQueueWaitIdle(gpu->queue));
        usleep(microseconds() - start);
    } else if (has(renderer, "gpu_starved")) {
        while (vkGetFenceStatus(gpu->device, renderer->fences[frame % IN_FLIGHT]) == VK_NOT_READY) {
            usleep(200);
        }
        usleep(frame ? 3 * (microseconds() - start) : 0);
    } else if (has(renderer, "compile_mid_frame") && frame == FAULTY_FRAME) {
        vkDestroyPipeline(gpu->device, compile(renderer, "late", VK_FORMAT_R16G16_SFLOAT), NULL);
    } else if (has(renderer, "growing_memory")) {
        renderer->leaks[frame] =
            buffer_create(gpu, "scratch", LEAK_BYTES, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
    }
}

static void tear_down(Renderer *renderer) {
    Gpu *gpu = &renderer->gpu;
    CHECK(vkDeviceWaitIdle(gpu->device));
    for (int frame = 0; frame < FRAMES && renderer->leaks[frame].handle; frame++) {
        buffer_destroy(gpu, &renderer->leaks[frame]);
    }
    for (int slot = 0; slot < IN_FLIGHT; slot++) {
        vkDestroyFence(gpu->device, renderer->fences[slot], NULL);
    }

    buffer_destroy(gpu, &renderer->picture);
    image_destroy(gpu, &renderer->depth);
    image_destroy(gpu, &renderer->colour);
    vkDestroyPipeline(gpu->device, renderer->pipeline, NULL);
    vkDestroyPipelineLayout(gpu->device, renderer->layout, NULL);
    gpu_close(gpu);
}

int main(int count, char **arguments) {
    Renderer renderer = {
        .fault = count > 1 ? arguments[1] : "none",
        .rounds = count > 2 ? (int)strtol(arguments[2], NULL, 10) : 30,
        .gpu = gpu_open(&(GpuOptions){.name = "planted"}),
    };
    set_up(&renderer);

    for (int frame = 0; frame < FRAMES; frame++) {
        gpu_begin_frame(&renderer.gpu);
        long start = microseconds();
        submit(&renderer, frame);
        misbehave(&renderer, frame, start);
        gpu_end_frame(&renderer.gpu);
    }
    tear_down(&renderer);
    return 0;
}
