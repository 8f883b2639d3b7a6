// Puts a device's ticks on the host clock. A plain value: its owner guards it.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    double period_ns;
    bool anchored;
    uint64_t anchor_ticks; // one moment on both clocks
    int64_t anchor_ns;
} GpuClock;

void gpu_clock_anchor(GpuClock *clock, uint64_t ticks, int64_t time_ns);

// The counter has `valid_bits` and wraps, so `ticks` is taken to be the reading nearest the anchor.
int64_t gpu_clock_to_host(const GpuClock *clock, uint64_t ticks, uint32_t valid_bits);

// Moves the anchor as little as it takes for work to start no sooner than its submission and, if
// that allows, to end no later than it was seen to be over. A device that cannot be calibrated is
// placed by this alone.
typedef struct {
    uint64_t first_ticks;
    uint64_t last_ticks;
    uint32_t valid_bits;
    int64_t submitted_ns;
    int64_t seen_ns;
} ObservedWork;

void gpu_clock_fit(GpuClock *clock, const ObservedWork *work);
