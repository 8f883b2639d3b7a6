// The memory that a profiled shader reads and writes, laid out alike for the GPU and the host.
#pragma once

#include <stdalign.h>
#include <stdint.h>

// At an address that is baked into the shader.
typedef struct {
    alignas(8) uint64_t shards;
    alignas(8) uint64_t wave_log;
    alignas(8) uint64_t wave_cursor; // of a word that counts the records ever written
} ProfilePlaces;

// All but `executions` come from timed waves alone.
typedef struct {
    alignas(8) uint64_t executions; // by lanes
    uint64_t ticks;
    uint64_t samples; // executions by waves
    uint64_t sampled_lanes;
    uint64_t least; // the shortest sample with its 32 bits inverted, so that zero is none
} StretchSums;

// Each wave adds to one of several shards, chosen at random, so that few atomics meet.
typedef struct {
    uint32_t unread; // written now and then, to no purpose but to be an effect
    uint32_t waves;
    StretchSums slots[];
} ProfileShard;

// The log is a ring. Times are on the device clock.
typedef struct {
    uint32_t number; // the cursor's value, which shows a record to be overwritten
    uint32_t shader;
    alignas(8) uint64_t start;
    uint32_t end; // its low half
    uint32_t rays;
    uint32_t weight;
    uint16_t lanes;
    uint16_t is_timed;
} WaveRecord;

enum {
    WAVE_LOG_RECORDS = 1 << 20,

    // A shader's first waves are all logged. From there on, each doubling adds half as many.
    WAVES_LOGGED_IN_FULL = 1 << 13,

    // How often a timed wave measures the clock itself.
    CLOCK_SAMPLES = 2
};

// Whole cache lines.
static inline uint32_t profile_shard_size(uint32_t slots) {
    return (sizeof(ProfileShard) + slots * sizeof(StretchSums) + 127) / 128 * 128;
}

// A power of two. Waves keep in step, so a long shader needs as many, up to what its size allows.
static inline uint32_t profile_shard_count(uint32_t slots) {
    return slots <= 512 ? 32 : slots <= 2048 ? 8 : 2;
}
