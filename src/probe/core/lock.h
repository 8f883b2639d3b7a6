// Takes a lock without waiting for long. Safe from any thread.
#pragma once

#include "base/clock.h"

#include <pthread.h>
#include <stdbool.h>

// False if it was not free within that time.
static inline bool lock_within(pthread_mutex_t *lock, int64_t patience_ns) {
    int64_t deadline = clock_now() + patience_ns;
    struct timespec until = {.tv_sec = deadline / SECOND, .tv_nsec = deadline % SECOND};
    return pthread_mutex_clocklock(lock, CLOCK_MONOTONIC, &until) == 0;
}
