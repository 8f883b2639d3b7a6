// One run of profiled shaders: our command buffers switch their gauges on before a stretch of a
// batch, and read them after it. The program's command buffers gain nothing but twins.
#pragma once

#include "probe/vulkan/submission.h"

// In the submission's arena.
struct ProfileRun {
    const GaugeUse *uses;
    size_t count;
    const Room *readback; // the wave cursor before and after, then each gauge's shards
};

// Records the start, for the gauges of those executions. NULL if there are none.
ProfileRun *profile_run_begin(Submission *submission, VkCommandBuffer commands,
                              const Execution *first, const Execution *end);
void profile_run_end(const Device *device, VkCommandBuffer commands, const ProfileRun *run);

typedef struct {
    uint32_t first;
    uint32_t end;
} WaveRange;

// These two are for a run that has finished.
WaveRange profile_run_waves(const ProfileRun *run);
const char *profile_run_shards(const ProfileRun *run);
