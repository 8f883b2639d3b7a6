#include "frame_timer.h"

#include "base/array.h"
#include "base/clock.h"

#include <inttypes.h>
#include <sched.h>
#include <stdio.h>

static int by_time(const void *left, const void *right) {
    return ORDER(*(const int64_t *)left, *(const int64_t *)right);
}

// On different cores of a virtual machine, like programs differ by more than the targets allow.
static void move_to_last_core(void) {
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) != 0) {
        return;
    }
    for (int core = 0; CPU_COUNT(&cores) > 1; core++) {
        CPU_CLR(core, &cores);
    }
    sched_setaffinity(0, sizeof cores, &cores);
}

static int64_t time_frame(const Gpu *gpu, VkCommandBuffer commands, RecordFrame *record,
                          const void *scene, bool polls) {
    int64_t start = clock_now();
    gpu_begin_frame(gpu);
    gpu_begin(commands, VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT);
    record(scene, commands);
    CHECK(vkEndCommandBuffer(commands));

    // After polling the wait returns at once, but costs Strobo what any does.
    gpu_submit(gpu, &commands, 1);
    while (polls && vkGetFenceStatus(gpu->device, gpu->fence) == VK_NOT_READY) {
    }
    gpu_wait(gpu);
    gpu_end_frame(gpu);
    return clock_now() - start;
}

static void await_turn(void) {
    puts("waiting");
    fflush(stdout);
    getchar();
}

void time_frames(const Gpu *gpu, uint32_t count, RecordFrame *record, const void *scene) {
    VkCommandBuffer commands = gpu_new_commands(gpu, VK_COMMAND_BUFFER_LEVEL_PRIMARY);
    const char *turn = getenv("FRAMES_IN_TURN");
    bool polls = getenv("POLL_FENCES");
    Array(int64_t) times = {0};
    move_to_last_core();

    do {
        if (turn && times.count % number_in(turn) == 0) {
            await_turn();
        }
        array_add(&times, time_frame(gpu, commands, record, scene, polls));
    } while (times.count < count);
    if (turn) {
        await_turn();
    }

    printf("device %s\n", gpu->properties.deviceName);
    printf("hardware %d\n", gpu->properties.deviceType != VK_PHYSICAL_DEVICE_TYPE_CPU);
    printf("last_frame_ns %" PRId64 "\n", *array_last(&times));
    array_sort(&times, by_time);
    printf("frame_ns %" PRId64 "\n", times.items[times.count / 2]);
    array_free(&times);
}

uint32_t number_in(const char *word) {
    return (uint32_t)strtoul(word, NULL, 10);
}
