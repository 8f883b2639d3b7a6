// What the three parts of the profile's rewriter share: profile.c writes the wrapper and places
// the calls, profile_sums.c counts and times, and profile_waves.c chooses and logs waves.
#pragma once

#include "spirv/emit.h"
#include "spirv/outline.h"
#include "spirv/profile.h"
#include "spirv/results.h"

typedef struct {
    Weaver weaver;
    const ProfileOptions *options;
    Outline outline;
    ValueFacts *values;

    // Variables.
    uint32_t is_timed; // alike in all lanes of a wave
    uint32_t shard;
    struct {
        uint32_t slot;
        uint32_t lanes;  // 0 but in the lane that is to settle it
        uint32_t ticks;  // the clock itself while the stretch runs
        uint32_t digest; // of its results
    } sample;
    uint32_t kept; // an array with the words of a StretchSums for each kept slot
    uint32_t counters[MOST_KEPT_SLOTS]; // apart from that, so that they stay in registers
    uint32_t cursor;                    // of the loop over `kept`
    uint32_t ticket;                    // the wave's number in its shard
    uint32_t record;                    // its place in the log, or NOT_LOGGED
    uint32_t shape; // its lanes and whether it is timed, as they lie in its record
    uint32_t rays;

    // Functions.
    uint32_t count; // this and the next three take a slot
    uint32_t count_often;
    uint32_t open;
    uint32_t open_kept;
    uint32_t close; // takes the longest sample
    uint32_t finish;

    // While the module's functions are copied.
    size_t next_stretch;
    bool is_in_stretch;
} Profiler;

// Reads an address in the ProfilePlaces.
#define PLACE(member)               \
    emit_read(                      \
        weaver, weaver->types.pair, \
        emit_address(weaver, profiler->options->places_address + offsetof(ProfilePlaces, member)))

// Writes the functions that the calls below need.
void sums_declare(Profiler *profiler);

// Due first in an invocation, once `is_timed` is set.
void sums_begin(Profiler *profiler);
void sums_enter(Profiler *profiler, const Stretch *stretch);
void sums_leave(Profiler *profiler, const Stretch *stretch);

// Adds what a live invocation has kept.
void sums_flush(Profiler *profiler);

void waves_declare(Profiler *profiler);

// Sets `shard` and logs the wave's start. Gives whether to time it, alike in a whole workgroup if
// `by_workgroup`.
uint32_t waves_begin(Profiler *profiler, bool by_workgroup);
void waves_count_ray(Profiler *profiler);

// Logs the end, in a live invocation. The wave's last lanes to end write last.
void waves_end(Profiler *profiler);
