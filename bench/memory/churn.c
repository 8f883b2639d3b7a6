// Creates and destroys buffers from a stack of a realistic depth, and prints the nanoseconds that
// one of each takes.
#include "gpu/gpu.h"
#include "times.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    BATCH = 1000,
    ROUNDS = 101,
    STACK_DEPTH = 16,
};

static void run_batch(const Gpu *gpu, int64_t *create_ns, int64_t *destroy_ns) {
    static VkBuffer buffers[BATCH];
    VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .size = 64 << 10,
        .usage = VK_BUFFER_USAGE_VERTEX_BUFFER_BIT,
    };

    int64_t start = clock_now();
    for (int index = 0; index < BATCH; index++) {
        CHECK(vkCreateBuffer(gpu->device, &info, NULL, &buffers[index]));
    }
    int64_t middle = clock_now();
    for (int index = 0; index < BATCH; index++) {
        vkDestroyBuffer(gpu->device, buffers[index], NULL);
    }
    *destroy_ns = clock_now() - middle;
    *create_ns = middle - start;
}

static void measure(const Gpu *gpu) {
    int64_t create_ns[ROUNDS];
    int64_t destroy_ns[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        run_batch(gpu, &create_ns[round], &destroy_ns[round]);
        clock_sleep(MILLISECOND);
    }
    printf("{\"create\": %.1f, \"destroy\": %.1f}\n", median_time(create_ns, ROUNDS) / BATCH,
           median_time(destroy_ns, ROUNDS) / BATCH);
}

// Using the depth after the call keeps each level a frame of its own.
__attribute__((noinline)) static int descend(const Gpu *gpu, volatile int depth) {
    if (depth) {
        descend(gpu, depth - 1);
    } else {
        measure(gpu);
    }
    return depth;
}

int main(void) {
    Gpu gpu = gpu_open(&(GpuOptions){.name = "churn"});
    descend(&gpu, STACK_DEPTH);
    gpu_close(&gpu);
    return EXIT_SUCCESS;
}
