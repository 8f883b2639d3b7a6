// Draws four bands whose shaders loop 1:2:4:8 times, recording each frame anew, and prints the
// median time of a frame: heatmap-bands WIDTH HEIGHT LAYERS TURNS FRAMES
#include "frame_timer.h"
#include "gpu/pipelines.h"

#include "band.frag.h"
#include "band.vert.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    BAND_COUNT = 4
};

typedef struct {
    Gpu gpu;
    Image target;
    VkPipelineLayout layout;
    VkPipeline pipelines[BAND_COUNT];
    uint32_t layers; // how many times each band is drawn
    uint32_t turns;
} Scene;

static Scene scene_create(VkExtent2D size, uint32_t layers, uint32_t turns) {
    Scene scene = {
        .gpu = gpu_open(&(GpuOptions){.name = "heatmap-bands"}), .layers = layers, .turns = turns};
    scene.target = image_create(&scene.gpu, &(ImageOptions){.size = size});
    scene.layout = layout_create(&scene.gpu, VK_NULL_HANDLE);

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

static void record(const void *context, VkCommandBuffer commands) {
    const Scene *scene = context;
    image_transition(commands, &scene->target, VK_IMAGE_LAYOUT_UNDEFINED,
                     VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL);
    rendering_begin(commands, &(RenderingOptions){.colour = &scene->target});
    set_viewport(commands, scene->target.size);

    for (uint32_t band = 0; band < BAND_COUNT; band++) {
        uint32_t turns = scene->turns << band;
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, scene->pipelines[band]);
        push_constants(commands, scene->layout, &turns, sizeof turns);
        for (uint32_t layer = 0; layer < scene->layers; layer++) {
            vkCmdDraw(commands, 6, 1, 0, band);
        }
    }
    vkCmdEndRendering(commands);
}

int main(int count, char **words) {
    if (count != 6) {
        fputs("usage: heatmap-bands WIDTH HEIGHT LAYERS TURNS FRAMES\n", stderr);
        return EXIT_FAILURE;
    }

    VkExtent2D size = {number_in(words[1]), number_in(words[2])};
    Scene scene = scene_create(size, number_in(words[3]), number_in(words[4]));
    time_frames(&scene.gpu, number_in(words[5]), record, &scene);
    scene_destroy(&scene);
}
