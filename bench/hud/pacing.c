#include "pacing.h"

#include "base/clock.h"

#include <stdio.h>
#include <unistd.h>

#define WARMING_UP SECOND
#define MEASURING (2 * SECOND)

static int64_t run_for(int64_t duration_ns, void (*frame)(void), int rate) {
    int64_t count = 0;
    for (int64_t start = clock_now(); clock_now() - start < duration_ns;) {
        frame();
        clock_sleep(start + ++count * SECOND / rate - clock_now());
    }
    return count;
}

FrameCost pace_frames(void (*frame)(void), int rate) {
    clockid_t parent = CLOCK_MONOTONIC;
    clock_getcpuclockid(getppid(), &parent);
    run_for(WARMING_UP, frame, rate);

    int64_t thread_ns = clock_read(CLOCK_THREAD_CPUTIME_ID);
    int64_t process_ns = clock_read(CLOCK_PROCESS_CPUTIME_ID);
    int64_t parent_ns = clock_read(parent);
    double count = (double)run_for(MEASURING, frame, rate);
    return (FrameCost){
        .thread_ns = (double)(clock_read(CLOCK_THREAD_CPUTIME_ID) - thread_ns) / count,
        .process_ns = (double)(clock_read(CLOCK_PROCESS_CPUTIME_ID) - process_ns) / count,
        .parent_ns = (double)(clock_read(parent) - parent_ns) / count,
    };
}

void print_cost(FrameCost cost, const uint32_t *pixels) {
    int covered = 0;
    for (int index = 0; index < LOAD_WIDTH * LOAD_HEIGHT; index++) {
        covered += pixels[index] != UINT32_MAX;
    }
    printf("{\"thread_ns\": %.0f, \"process_ns\": %.0f, \"parent_ns\": %.0f, \"covered\": %d}\n",
           cost.thread_ns, cost.process_ns, cost.parent_ns, covered);
}
