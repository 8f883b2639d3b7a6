// Creates and destroys buffers from a stack of a realistic depth, and prints the nanoseconds that
// one of each takes.
#include "gpu/gpu.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    BATCH = 1000,
    ROUNDS = 101,
    STACK_DEPTH = 16,
};

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

static void run_batch(const Gpu *gpu, double *create_ns, double *destroy_ns) {
    static VkBuffer buffers[BATCH];
    VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .size = 64 << 10,
        .usage = VK_BUFFER_USAGE_VERTEX_BUFFER_BIT,
    };

    double start = now();
    for (int index = 0; index < BATCH; index++) {
        CHECK(vkCreateBuffer(gpu->device, &info, NULL, &buffers[index]));
    }
    double middle = now();
    for (int index = 0; index < BATCH; index++) {
        vkDestroyBuffer(gpu->device, buffers[index], NULL);
    }
    *destroy_ns = (now() - middle) / BATCH;
    *create_ns = (middle - start) / BATCH;
}

static int compare(const void *left, const void *right) {
    return (*(const double *)left > *(const double *)right) -
           (*(const double *)left < *(const double *)right);
}

static double median(double *samples) {
    qsort(samples, ROUNDS, sizeof *samples, compare);
    return samples[ROUNDS / 2];
}

static void measure(const Gpu *gpu) {
    double create_ns[ROUNDS];
    double destroy_ns[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        run_batch(gpu, &create_ns[round], &destroy_ns[round]);
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    }
    printf("{\"create\": %.1f, \"destroy\": %.1f}\n", median(create_ns), median(destroy_ns));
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
