// hud-load-vulkan RATE: presents a white window.
#include "pacing.h"
#include "screen.h"

#include <stdlib.h>

static Screen screen = {.format.format = VK_FORMAT_B8G8R8A8_UNORM, .grey = 1};

static void frame(void) {
    screens_render(&screen, 1, "clear", NULL);
    screens_present(&screen, 1);
}

int main(int count, char **words) {
    static Gpu gpu;
    gpu = screen_gpu_open();
    screen.gpu = &gpu;
    screen_open(&screen, 0, (VkExtent2D){LOAD_WIDTH, LOAD_HEIGHT});
    FrameCost cost = pace_frames(frame, atoi(words[count - 1]));

    Buffer shown = buffer_create(&gpu, NULL, LOAD_WIDTH * LOAD_HEIGHT * sizeof(uint32_t),
                                 VK_BUFFER_USAGE_TRANSFER_DST_BIT);
    screens_render(&screen, 1, "clear", &shown);
    CHECK(vkDeviceWaitIdle(gpu.device));
    print_cost(cost, shown.mapped);
    return 0;
}
