#include "frame_timer.h"

#include "base/array.h"
#include "base/clock.h"

#include <inttypes.h>
#include <stdio.h>

static int by_time(const void *left, const void *right) {
    return ORDER(*(const int64_t *)left, *(const int64_t *)right);
}

void time_frames(const Gpu *gpu, uint32_t count, RecordFrame *record, const void *scene) {
    VkCommandBuffer commands = gpu_new_commands(gpu, VK_COMMAND_BUFFER_LEVEL_PRIMARY);
    Array(int64_t) times = {0};
    int64_t total = 0;

    do {
        int64_t start = clock_now();
        gpu_begin_frame(gpu);
        gpu_begin(commands, VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT);
        record(scene, commands);
        CHECK(vkEndCommandBuffer(commands));
        gpu_run(gpu, commands);
        gpu_end_frame(gpu);

        array_add(&times, clock_now() - start);
        total += *array_last(&times);
    } while (times.count < count);
    array_sort(&times, by_time);

    printf("device %s\n", gpu->properties.deviceName);
    printf("hardware %d\n", gpu->properties.deviceType != VK_PHYSICAL_DEVICE_TYPE_CPU);
    printf("frame_ns %" PRId64 "\n", times.items[times.count / 2]);
    printf("mean_frame_ns %" PRId64 "\n", total / (count ? count : 1));
    array_free(&times);
}

uint32_t number_in(const char *word) {
    return (uint32_t)strtoul(word, NULL, 10);
}
