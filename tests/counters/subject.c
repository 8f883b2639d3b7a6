// Holds 8 MiB of GPU memory throughout. It rests, then touches 64 MiB of its own memory and spends
// 300 ms of CPU time, then rests again; each of the three is a frame.
#include "base/clock.h"
#include "gpu/resources.h"

#include <string.h>

#define REST (300 * MILLISECOND)

char ballast[64 << 20];

static void work(void) {
    int64_t end_ns = clock_read(CLOCK_PROCESS_CPUTIME_ID) + 300 * MILLISECOND;
    memset(ballast, 1, sizeof ballast);
    __asm__ volatile("" : : "r"(ballast) : "memory");
    while (clock_read(CLOCK_PROCESS_CPUTIME_ID) < end_ns) {
    }
}

int main(void) {
    Gpu gpu = gpu_open(&(GpuOptions){.name = "counter-subject"});
    Buffer buffer = buffer_create(&gpu, NULL, 8 << 20, VK_BUFFER_USAGE_TRANSFER_DST_BIT);

    for (int frame = 0; frame < 3; frame++) {
        gpu_begin_frame(&gpu);
        if (frame == 1) {
            work();
        } else {
            clock_sleep(REST);
        }
        gpu_end_frame(&gpu);
    }

    buffer_destroy(&gpu, &buffer);
    gpu_close(&gpu);
    return 0;
}
