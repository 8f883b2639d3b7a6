// What the gauges have counted in one frame, on its way into the trace. Its owner guards it.
#pragma once

#include "probe/vulkan/capture/gauge.h"

typedef struct {
    int64_t count;
    int64_t total_ticks; // of the device clock
} WaveTimes;

typedef struct {
    Id id;
    Id frame;
    GaugeUse use;
    int64_t waves;
    WaveTimes timed; // this and the next: of the logged waves
    WaveTimes untimed;
    StretchSums slots[];
} Profile;

// Zero is empty.
typedef struct {
    Id frame;
    Array(Profile *) by_gauge; // by its number; NULL where it has not run
} FrameProfiles;

// Adds a gauge's shards. NULL if the shader did not run. Publishes what it had of another frame.
Profile *frame_profiles_add(FrameProfiles *profiles, Id frame, GaugeUse use, const char *shards);

// Publishes and empties them.
void frame_profiles_finish(FrameProfiles *profiles);

// Its rows in shader_profile, shader_block, shader_instruction and shader_line.
void publish_profile(const Profile *profile);
