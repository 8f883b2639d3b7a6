// Frames of fixed arithmetic under 20 calls, with a short sleep between them. Prints the median
// time that the arithmetic took.
#include "strobo/strobo.h"
#include "times.h"

#include <stdio.h>

enum {
    FRAMES = 201,
    DEPTH = 20,
    TURNS = 5000000
};

__attribute__((noinline)) static uint64_t descend(volatile int depth, uint64_t value) {
    if (depth) {
        return descend(depth - 1, value) + (uint64_t)depth;
    }
    for (int turn = 0; turn < TURNS; turn++) {
        value = (value ^ value >> 29) * 0x9E3779B97F4A7C15U;
    }
    return value;
}

int main(void) {
    int64_t times[FRAMES];
    volatile uint64_t value = 1;
    for (int frame = 0; frame < FRAMES; frame++) {
        strobo_frame();
        int64_t start = clock_now();
        value = descend(DEPTH, value);
        times[frame] = clock_now() - start;
        clock_sleep(2 * MILLISECOND);
    }

    printf("{\"work_ns\": %.0f}\n", median_time(times, FRAMES));
    return EXIT_SUCCESS;
}
