// live-frames COUNT PAUSE_US NAMES: tiny frames, each of which also makes and destroys a buffer.
// Those take turns with so many names.
// Prints its own and its parent's peak resident memory, a fifth of the way through and at the end.
#include "base/clock.h"
#include "gpu/gpu.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    STRETCH_FRAMES = 10000
};

typedef struct {
    int64_t start_ns;
    int64_t shortest_ns;
} Stretches;

// What --keep holds follows the frame rate, so no late stretch may be quicker than all early ones.
static void end_stretch(Stretches *stretches, bool is_early) {
    int64_t duration_ns = clock_now() - stretches->start_ns;
    if (duration_ns < stretches->shortest_ns && is_early) {
        stretches->shortest_ns = duration_ns;
    } else if (duration_ns < stretches->shortest_ns) {
        clock_sleep(stretches->shortest_ns - duration_ns);
    }
    stretches->start_ns = clock_now();
}

static double peak_mib(pid_t pid) {
    char line[256];
    double kib = 0;
    snprintf(line, sizeof line, "/proc/%d/status", (int)pid);
    FILE *file = fopen(line, "re");
    while (file && !kib && fgets(line, sizeof line, file)) {
        kib = strncmp(line, "VmHWM:", 6) == 0 ? strtod(line + 6, NULL) : 0;
    }
    if (!file || fclose(file) != 0) {
        exit(EXIT_FAILURE);
    }
    return kib / 1024;
}

static void run_frame(const Gpu *gpu, VkCommandBuffer commands, const char *name) {
    VkBuffer buffer;
    VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .size = 4096,
        .usage = VK_BUFFER_USAGE_VERTEX_BUFFER_BIT,
    };
    gpu_begin_frame(gpu);
    CHECK(vkCreateBuffer(gpu->device, &info, NULL, &buffer));
    gpu_name(gpu, VK_OBJECT_TYPE_BUFFER, (uint64_t)buffer, name);

    gpu_begin(commands, VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT);
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, NULL, 0, NULL, 0, NULL);
    CHECK(vkEndCommandBuffer(commands));
    gpu_run(gpu, commands);

    vkDestroyBuffer(gpu->device, buffer, NULL);
    gpu_end_frame(gpu);
}

int main(int count, char **words) {
    if (count != 4) {
        return EXIT_FAILURE;
    }

    long frames = atol(words[1]);
    useconds_t pause = (useconds_t)atol(words[2]);
    long names = atol(words[3]);
    Gpu gpu = gpu_open(&(GpuOptions){.name = "frames"});
    VkCommandBuffer commands = gpu_new_commands(&gpu, VK_COMMAND_BUFFER_LEVEL_PRIMARY);

    Stretches stretches = {.start_ns = clock_now(), .shortest_ns = INT64_MAX};
    for (long frame = 0; frame < frames; frame++) {
        if (frame && frame % STRETCH_FRAMES == 0) {
            end_stretch(&stretches, frame <= frames / 5 || frame == STRETCH_FRAMES);
        }
        if (frame == frames / 5) {
            printf("{\"program_early\": %f, \"recorder_early\": %f, ", peak_mib(getpid()),
                   peak_mib(getppid()));
        }

        char name[32];
        snprintf(name, sizeof name, "scratch %ld", frame % names);
        run_frame(&gpu, commands, name);
        if (pause) {
            usleep(pause);
        }
    }

    printf("\"program_late\": %f, \"recorder_late\": %f}\n", peak_mib(getpid()),
           peak_mib(getppid()));
    gpu_close(&gpu);
    return EXIT_SUCCESS;
}
