// The one host clock that every time in a trace is on. Safe from any thread.
#pragma once

#include <stdint.h>
#include <time.h>

#define MICROSECOND INT64_C(1000)
#define MILLISECOND INT64_C(1000000)
#define SECOND INT64_C(1000000000)

static inline int64_t clock_read(clockid_t clock) {
    struct timespec time = {0};
    clock_gettime(clock, &time);
    return time.tv_sec * SECOND + time.tv_nsec;
}

static inline int64_t clock_now(void) {
    return clock_read(CLOCK_MONOTONIC);
}

// Returns early on a signal, and leaves errno alone.
static inline void clock_sleep(int64_t duration_ns) {
    struct timespec time = {.tv_sec = duration_ns / SECOND, .tv_nsec = duration_ns % SECOND};
    clock_nanosleep(CLOCK_MONOTONIC, 0, &time, NULL);
}
