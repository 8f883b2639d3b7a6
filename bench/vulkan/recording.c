// Prints the CPU time that the layers in VK_INSTANCE_LAYERS add to recording a draw.
//
// A few nanoseconds are far less than two runs differ by. So one process records each frame twice,
// on a device with the layers and on one without, and takes the median of the differences.
#include "base/memory.h"
#include "renderer.h"

#include <stdio.h>
#include <stdlib.h>

static void measure(const Gpu *with_layers, const Gpu *without, Workload workload) {
    int64_t *plain_ns = allocate(workload.frames, sizeof *plain_ns);
    int64_t *added_ns = allocate(workload.frames, sizeof *added_ns);
    Renderer layered;
    Renderer plain;

    renderer_start(&layered, with_layers, workload);
    renderer_start(&plain, without, workload);
    for (uint32_t frame = 0; frame < workload.frames; frame++) {
        plain_ns[frame] = record_frame(&plain);
        reset_frame(&plain);
        added_ns[frame] = record_frame(&layered) - plain_ns[frame];

        // The last frame is run, so that a trace shows that its layer saw the draws.
        if (frame + 1 == workload.frames) {
            run_frame(&layered);
        }
        reset_frame(&layered);
    }
    renderer_finish(&plain);
    renderer_finish(&layered);

    printf("plain_ns %f\n", settled_median(plain_ns, workload.frames) / workload.draws);
    printf("added_ns %f\n", settled_median(added_ns, workload.frames) / workload.draws);
    printf("submitted_draws %u\n", workload.draws);
    free(plain_ns);
    free(added_ns);
}

int main(int count, char **words) {
    steady_heap();
    GpuOptions options = {.name = "vulkan-recording"};
    Gpu with_layers = gpu_open(&options);
    unsetenv("VK_INSTANCE_LAYERS");
    Gpu without = gpu_open(&options);

    for (int index = 1; index < count; index++) {
        measure(&with_layers, &without, workload_parse(words[index]));
    }
    gpu_close(&without);
    gpu_close(&with_layers);
    return 0;
}
