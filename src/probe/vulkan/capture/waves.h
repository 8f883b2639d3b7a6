// Turns a finished run of profiled shaders into waves and into its frame's profiles.
#pragma once

#include "probe/core/gpu_clock.h"
#include "probe/vulkan/capture/profile_run.h"

typedef struct {
    Id id;
    EventKind kind;
    Id pipeline;
    int64_t end_ns;
} WaveHolder;

// The batch that a run was in. Zero is empty.
typedef struct {
    Id frame;
    GpuClock clock;
    ObservedWork work;
    Array(WaveHolder) holders; // in the order in which they ended
} ProfiledBatch;

// Due for each timed event of the batch as it ends.
void profiled_batch_note(ProfiledBatch *batch, const EventRow *event);

// Safe from any thread.
void develop_profile_run(Device *device, const ProfiledBatch *batch, const ProfileRun *run);
