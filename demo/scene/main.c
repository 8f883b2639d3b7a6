// strobo-demo: a stroboscopic picture of a ball that bounces down basalt columns at dusk.
#include "base/clock.h"
#include "base/escape.h"
#include "scene/options.h"
#include "scene/picture.h"

#include <stdio.h>

enum {
    STATUS_BAD_INPUT = 2
};

static void plant_faults(const Gpu *gpu, const DemoOptions *options, int64_t frame) {
    if (options->leaks) {
        buffer_create(gpu, "leaked particles", LEAK_KIB * 1024, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
    }
    if (frame == options->hitch) {
        clock_sleep(HITCH_MILLISECONDS * MILLISECOND);
    }
}

static void render_frames(const Gpu *gpu, const Scene *scene, const DemoOptions *options) {
    VkCommandBuffer commands = gpu_new_commands(gpu, VK_COMMAND_BUFFER_LEVEL_PRIMARY);

    for (int64_t frame = 0; frame < options->frames; frame++) {
        gpu_begin_frame(gpu);
        plant_faults(gpu, options, frame);
        world_pose(scene->moment.mapped, frame, options->size);

        gpu_begin(commands, VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT);
        record_passes(gpu, commands, scene, options->effort);
        CHECK(vkEndCommandBuffer(commands));
        gpu_run(gpu, commands);
        gpu_end_frame(gpu);
    }
}

static bool run(const DemoOptions *options, Error *error) {
    Gpu gpu = gpu_open(&(GpuOptions){.name = "strobo-demo"});
    Scene scene = scene_create(&gpu, options->size);

    render_frames(&gpu, &scene, options);
    bool done = !options->picture ||
                picture_save(&gpu, &scene.images[IMAGE_PICTURE], options->picture, error);

    scene_destroy(&gpu, &scene);
    gpu_close(&gpu);
    return done;
}

static int complain(const Error *error) {
    Arena arena = {0};
    fprintf(stderr, "strobo-demo: %s\n             See strobo-demo --help.\n",
            escape_for_terminal(&arena, error->cause));
    arena_free(&arena);
    return STATUS_BAD_INPUT;
}

int main(int count, char **words) {
    DemoOptions options;
    Error error = {0};
    if (!options_parse(count, words, &options, &error)) {
        return complain(&error);
    }

    if (options.help) {
        options_print_help();
        return 0;
    }
    return run(&options, &error) ? 0 : complain(&error);
}
