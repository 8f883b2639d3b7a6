#include "probe/core/gpu_clock.h"

#include "base/range.h"

void gpu_clock_anchor(GpuClock *clock, uint64_t ticks, int64_t time_ns) {
    clock->anchored = true;
    clock->anchor_ticks = ticks;
    clock->anchor_ns = time_ns;
}

int64_t gpu_clock_to_host(const GpuClock *clock, uint64_t ticks, uint32_t valid_bits) {
    uint32_t unused_bits = valid_bits && valid_bits < 64 ? 64 - valid_bits : 0;
    int64_t elapsed_ticks = (int64_t)((ticks - clock->anchor_ticks) << unused_bits) >> unused_bits;
    double elapsed_ns = (double)elapsed_ticks * clock->period_ns;

    // A broken driver's value must not overflow what is computed from it.
    if (!(elapsed_ns > -1e18 && elapsed_ns < 1e18)) {
        return clock->anchor_ns;
    }
    return clock->anchor_ns + (int64_t)(elapsed_ns + (elapsed_ns < 0 ? -0.5 : 0.5));
}

void gpu_clock_fit(GpuClock *clock, const ObservedWork *work) {
    if (!clock->anchored) {
        gpu_clock_anchor(clock, work->first_ticks, work->submitted_ns);
    }

    int64_t start = gpu_clock_to_host(clock, work->first_ticks, work->valid_bits);
    int64_t end = gpu_clock_to_host(clock, work->last_ticks, work->valid_bits);
    int64_t shift = larger(smaller(0, work->seen_ns - end), work->submitted_ns - start);

    // The anchor also moves up to this work, which keeps later readings within half a wrap of it.
    gpu_clock_anchor(clock, work->first_ticks, start + shift);
}
