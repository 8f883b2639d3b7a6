// Draws four bands whose shaders loop 1:2:4:8 times, recording each frame anew, and prints the
// median time of a frame: heatmap-bands WIDTH HEIGHT TURNS FRAMES
#include "base/array.h"
#include "base/clock.h"
#include "base/range.h"
#include "gpu/pipelines.h"

#include "band.frag.h"
#include "band.vert.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    BAND_COUNT = 4
};

typedef struct {
    Gpu gpu;
    Image target;
    VkPipelineLayout layout;
    VkPipeline pipelines[BAND_COUNT];
    VkCommandBuffer commands;
    uint32_t turns;
} Scene;

static Scene scene_create(VkExtent2D size, uint32_t turns) {
    Scene scene = {.gpu = gpu_open(&(GpuOptions){.name = "heatmap-bands"}), .turns = turns};
    scene.target = image_create(&scene.gpu, &(ImageOptions){.size = size});
    scene.layout = layout_create(&scene.gpu, VK_NULL_HANDLE);
    scene.commands = gpu_new_commands(&scene.gpu, VK_COMMAND_BUFFER_LEVEL_PRIMARY);

    GraphicsOptions options = {
        .layout = scene.layout,
        .vertex = CODE(band_vert),
        .fragment = CODE(band_frag),
        .colour_format = VK_FORMAT_R8G8B8A8_UNORM,
    };
    for (int band = 0; band < BAND_COUNT; band++) {
        scene.pipelines[band] = graphics_pipeline_create(&scene.gpu, &options);
    }
    return scene;
}

static void scene_destroy(Scene *scene) {
    for (int band = 0; band < BAND_COUNT; band++) {
        vkDestroyPipeline(scene->gpu.device, scene->pipelines[band], NULL);
    }
    vkDestroyPipelineLayout(scene->gpu.device, scene->layout, NULL);
    image_destroy(&scene->gpu, &scene->target);
    gpu_close(&scene->gpu);
}

static void record(const Scene *scene) {
    VkCommandBuffer commands = scene->commands;
    gpu_begin(commands, VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT);
    image_transition(commands, &scene->target, VK_IMAGE_LAYOUT_UNDEFINED,
                     VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL);
    rendering_begin(commands, &(RenderingOptions){.colour = &scene->target});
    set_viewport(commands, scene->target.size);

    for (uint32_t band = 0; band < BAND_COUNT; band++) {
        uint32_t turns = scene->turns << band;
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, scene->pipelines[band]);
        push_constants(commands, scene->layout, &turns, sizeof turns);
        vkCmdDraw(commands, 6, 1, 0, band);
    }
    vkCmdEndRendering(commands);
    CHECK(vkEndCommandBuffer(commands));
}

static int64_t time_frame(const Scene *scene) {
    int64_t start = clock_now();
    gpu_begin_frame(&scene->gpu);
    record(scene);
    gpu_run(&scene->gpu, scene->commands);
    gpu_end_frame(&scene->gpu);
    return clock_now() - start;
}

static int by_time(const void *left, const void *right) {
    return ORDER(*(const int64_t *)left, *(const int64_t *)right);
}

static uint32_t number(const char *word) {
    return (uint32_t)strtoul(word, NULL, 10);
}

int main(int count, char **words) {
    if (count != 5) {
        fputs("usage: heatmap-bands WIDTH HEIGHT TURNS FRAMES\n", stderr);
        return EXIT_FAILURE;
    }

    Scene scene = scene_create((VkExtent2D){number(words[1]), number(words[2])}, number(words[3]));
    Array(int64_t) times = {0};
    do {
        array_add(&times, time_frame(&scene));
    } while (times.count < number(words[4]));
    array_sort(&times, by_time);

    printf("device %s\n", scene.gpu.properties.deviceName);
    printf("hardware %d\n", scene.gpu.properties.deviceType != VK_PHYSICAL_DEVICE_TYPE_CPU);
    printf("frame_ns %" PRId64 "\n", times.items[times.count / 2]);
    array_free(&times);
    scene_destroy(&scene);
}
