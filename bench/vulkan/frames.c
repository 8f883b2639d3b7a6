// Describes the device, then renders each workload and prints what a whole frame took.
#include "base/clock.h"
#include "base/memory.h"
#include "renderer.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

enum {
    MAX_LAYERS = 64
};

static void describe(const Gpu *gpu) {
    printf("device %s\n", gpu->properties.deviceName);
    printf("hardware %d\n", gpu->properties.deviceType != VK_PHYSICAL_DEVICE_TYPE_CPU);

    VkLayerProperties layers[MAX_LAYERS];
    uint32_t count = MAX_LAYERS;
    CHECK(vkEnumerateInstanceLayerProperties(&count, layers));
    for (uint32_t index = 0; index < count; index++) {
        printf("layer %s\n", layers[index].layerName);
    }
}

static void measure(const Gpu *gpu, Workload workload) {
    int64_t *times = allocate(workload.frames, sizeof *times);
    Renderer renderer;

    renderer_start(&renderer, gpu, workload);
    for (uint32_t frame = 0; frame < workload.frames; frame++) {
        int64_t start = clock_now();
        record_frame(&renderer);
        run_frame(&renderer);
        reset_frame(&renderer);
        times[frame] = clock_now() - start;
    }
    renderer_finish(&renderer);

    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    printf("frame_ns %f\n", settled_median(times, workload.frames));
    printf("peak_bytes %ld\n", usage.ru_maxrss * 1024);
    printf("submitted_draws %llu\n", (unsigned long long)workload.frames * workload.draws);
    free(times);
}

int main(int count, char **words) {
    steady_heap();
    Gpu gpu = gpu_open(&(GpuOptions){.name = "vulkan-frames"});
    describe(&gpu);

    for (int index = 1; index < count; index++) {
        measure(&gpu, workload_parse(words[index]));
    }
    gpu_close(&gpu);
    return 0;
}
