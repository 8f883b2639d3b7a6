// Plays a scene, and prints its frame time and a hash of its results:
// shader-scenes SCENE SIDE TURNS FRAMES
#include "base/hash.h"
#include "base/memory.h"
#include "frame_timer.h"
#include "scene.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const Scene *scene;
    Stage stage;
} Play;

VkDeviceAddress buffer_address(const Gpu *gpu, const Buffer *buffer) {
    VkBufferDeviceAddressInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO,
                                      .buffer = buffer->handle};
    return vkGetBufferDeviceAddress(gpu->device, &info);
}

void wait_for_all(VkCommandBuffer commands) {
    VkMemoryBarrier barrier = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL, VK_ACCESS_MEMORY_WRITE_BIT,
                               VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
                         &barrier, 0, NULL, 0, NULL);
}

static const Scene *find_scene(const char *name) {
    const Scene *const lists[] = {compute_scenes, drawing_scenes, ray_scenes};
    for (size_t index = 0; index < COUNT_OF(lists); index++) {
        for (const Scene *scene = lists[index]; scene->name; scene++) {
            if (strcmp(scene->name, name) == 0) {
                return scene;
            }
        }
    }
    return NULL;
}

static VkDeviceSize size_of_results(const Stage *stage) {
    return (VkDeviceSize)stage->work.side * stage->work.side * sizeof(uint32_t);
}

static Stage stage_open(const Scene *scene, uint32_t side, uint32_t turns) {
    Stage stage = {.gpu = gpu_open(&scene->options), .work = {.side = side, .turns = turns}};
    stage.layout = layout_create(&stage.gpu, VK_NULL_HANDLE);
    stage.target = image_create(&stage.gpu, &(ImageOptions){.size = {side, side}});
    stage.results = buffer_create_on_device(&stage.gpu, size_of_results(&stage),
                                            VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT |
                                                VK_BUFFER_USAGE_TRANSFER_SRC_BIT);
    stage.work.results = buffer_address(&stage.gpu, &stage.results);
    scene->prepare(&stage);
    return stage;
}

static void stage_close(Stage *stage) {
    const Gpu *gpu = &stage->gpu;
    for (uint32_t index = 0; index < stage->structure_count; index++) {
        GPU_COMMAND(gpu, vkDestroyAccelerationStructureKHR)
        (gpu->device, stage->structures[index], NULL);
    }
    vkDestroyPipeline(gpu->device, stage->pipeline, NULL);
    vkDestroyPipeline(gpu->device, stage->library, NULL);
    vkDestroyPipelineLayout(gpu->device, stage->layout, NULL);
    image_destroy(gpu, &stage->target);
    buffer_destroy(gpu, &stage->results);
    buffer_destroy(gpu, &stage->room);
    gpu_close(&stage->gpu);
}

static void record(const void *context, VkCommandBuffer commands) {
    const Play *play = context;
    push_constants(commands, play->stage.layout, &play->stage.work, sizeof(Work));
    play->scene->record(&play->stage, commands);
}

static void print_results(const Play *play) {
    const Stage *stage = &play->stage;
    VkDeviceSize size = size_of_results(stage);
    Buffer copy = buffer_create(&stage->gpu, NULL, size, VK_BUFFER_USAGE_TRANSFER_DST_BIT);
    VkCommandBuffer commands = gpu_new_commands(&stage->gpu, VK_COMMAND_BUFFER_LEVEL_PRIMARY);

    gpu_begin(commands, VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT);
    if (play->scene->draws) {
        image_transition(commands, &stage->target, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL,
                         VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
        image_copy_to(commands, &stage->target, &copy);
    } else {
        wait_for_all(commands);
        vkCmdCopyBuffer(commands, stage->results.handle, copy.handle, 1,
                        &(VkBufferCopy){.size = size});
    }
    wait_for_all(commands);
    CHECK(vkEndCommandBuffer(commands));
    gpu_run(&stage->gpu, commands);

    printf("results %016" PRIx64 "\n", hash_bytes(copy.mapped, (size_t)size));
    buffer_destroy(&stage->gpu, &copy);
}

int main(int count, char **words) {
    Play play = {.scene = count == 5 ? find_scene(words[1]) : NULL};
    if (!play.scene) {
        fputs("usage: shader-scenes SCENE SIDE TURNS FRAMES\n", stderr);
        return EXIT_FAILURE;
    }

    play.stage = stage_open(play.scene, number_in(words[2]), number_in(words[3]));
    time_frames(&play.stage.gpu, number_in(words[4]), record, &play);
    print_results(&play);
    stage_close(&play.stage);
}
