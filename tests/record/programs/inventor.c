// For each line of its input, runs that many frames and prints "done". A frame has a barrier on the
// buffer "terrain", under the label "guard". For a negative number it runs none, but has another
// process make up so many labels, each with a barrier of its own.
#include "gpu/resources.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static void guard(const Gpu *gpu, VkCommandBuffer commands, const char *label, VkBuffer buffer) {
    VkBufferMemoryBarrier barrier = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_MEMORY_BARRIER,
        .dstAccessMask = (VkAccessFlags)getpid() & 0xFFFF, // so that no other process's is alike
        .buffer = buffer,
        .size = VK_WHOLE_SIZE,
    };
    gpu_begin(commands, VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT);
    gpu_begin_label(gpu, commands, label);
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, NULL, 1, &barrier, 0, NULL);
    gpu_end_label(gpu, commands);
    CHECK(vkEndCommandBuffer(commands));
}

static void invent(const Gpu *gpu, VkCommandBuffer commands, int number) {
    char label[32];
    snprintf(label, sizeof label, "novelty %d of %d", number, (int)getpid());

    Buffer buffer = buffer_create(gpu, NULL, 16, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
    guard(gpu, commands, label, buffer.handle);
    buffer_destroy(gpu, &buffer);
}

static void run_inventor(char *count) {
    pid_t child = fork();
    if (child == 0) {
        execl("/proc/self/exe", "inventor", count, NULL);
        _exit(EXIT_FAILURE);
    }
    waitpid(child, NULL, 0);
}

static void obey_input(const Gpu *gpu, VkCommandBuffer commands) {
    Buffer terrain = buffer_create(gpu, "terrain", 16, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
    for (char line[32]; fgets(line, sizeof line, stdin);) {
        if (*line == '-') {
            run_inventor(line + 1);
        }
        for (int left = atoi(line); left > 0; left--) {
            gpu_begin_frame(gpu);
            guard(gpu, commands, "guard", terrain.handle);
            gpu_run(gpu, commands);
            gpu_end_frame(gpu);
        }
        puts("done");
        fflush(stdout);
    }
    buffer_destroy(gpu, &terrain);
}

int main(int count, char **words) {
    Gpu gpu = gpu_open(&(GpuOptions){.name = "inventor"});
    VkCommandBuffer commands = gpu_new_commands(&gpu, VK_COMMAND_BUFFER_LEVEL_PRIMARY);
    if (count == 1) {
        obey_input(&gpu, commands);
    }
    for (int number = 0; count == 2 && number < atoi(words[1]); number++) {
        invent(&gpu, commands, number);
    }
    gpu_close(&gpu);
    return EXIT_SUCCESS;
}
