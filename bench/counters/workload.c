// Vulkan frames that each copy a known number of bytes on the device, at 60 a second at most.
//
//     counters-workload FRAMES BYTES
#include "base/clock.h"
#include "base/parse.h"
#include "gpu/resources.h"

#include <stdio.h>

static Buffer create_on_device(const Gpu *gpu, VkDeviceSize size) {
    return buffer_create_on_device(
        gpu, size, VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT);
}

int main(int count, char **words) {
    int64_t frames;
    int64_t bytes;
    if (count != 3 || !parse_count(words[1], &frames) || !parse_count(words[2], &bytes)) {
        fputs("usage: counters-workload FRAMES BYTES\n", stderr);
        return 2;
    }

    Gpu gpu = gpu_open(&(GpuOptions){.name = "counters-workload"});
    Buffer source = create_on_device(&gpu, (VkDeviceSize)bytes);
    Buffer target = create_on_device(&gpu, (VkDeviceSize)bytes);
    VkCommandBuffer commands = gpu_new_commands(&gpu, VK_COMMAND_BUFFER_LEVEL_PRIMARY);
    gpu_begin(commands, 0);
    vkCmdCopyBuffer(commands, source.handle, target.handle, 1,
                    &(VkBufferCopy){.size = (VkDeviceSize)bytes});
    CHECK(vkEndCommandBuffer(commands));

    for (int64_t frame = 0; frame < frames; frame++) {
        gpu_begin_frame(&gpu);
        gpu_run(&gpu, commands);
        gpu_end_frame(&gpu);
        clock_sleep(SECOND / 60);
    }

    buffer_destroy(&gpu, &source);
    buffer_destroy(&gpu, &target);
    gpu_close(&gpu);
    return 0;
}
