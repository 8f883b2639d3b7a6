// Draws four bands a frame, whose shaders loop 1, 2, 4 and 8 times LOOPS. Each has a label.
#include "stage.h"

#include <stdio.h>
#include <stdlib.h>

static void draw_frame(const Stage *stage, VkCommandBuffer commands, uint32_t loops) {
    static const char *const labels[] = {"x1", "x2", "x4", "x8"};
    gpu_begin(commands, VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT);
    begin_painting(stage, commands, 0);
    bind_paint(stage, commands, stage->paint);

    for (uint32_t band = 0; band < 4; band++) {
        gpu_begin_label(&stage->gpu, commands, labels[band]);
        push_constants(commands, stage->layout, &(uint32_t){loops << band}, sizeof loops);
        draw_band(commands, band);
        gpu_end_label(&stage->gpu, commands);
    }

    vkCmdEndRendering(commands);
    stage_finish(stage, commands);
}

int main(int count, char **words) {
    if (count != 4) {
        fputs("Usage: vulkan-bands LOOPS SIZE FRAMES\n", stderr);
        return EXIT_FAILURE;
    }

    Stage stage = stage_open(&(GpuOptions){.name = "bands"}, (uint32_t)atoi(words[2]));
    VkCommandBuffer commands = gpu_new_commands(&stage.gpu, VK_COMMAND_BUFFER_LEVEL_PRIMARY);
    for (int frame = 0; frame < atoi(words[3]); frame++) {
        gpu_begin_frame(&stage.gpu);
        draw_frame(&stage, commands, (uint32_t)atoi(words[1]));
        gpu_end_frame(&stage.gpu);
    }
    stage_close(&stage);
    return EXIT_SUCCESS;
}
