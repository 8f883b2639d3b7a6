// The options of `record` and `hud` that choose counters.
#pragma once

#include "base/arguments.h"
#include "record/record.h"

// clang-format off
#define COUNTER_OPTIONS                                                                         \
    {.name = "counters", .value = "SOURCES",                                                    \
     .help = "a list of default, all, none, own, process, drm, sensors, nvml, cupti, vulkan"},  \
    {.name = "counter-rate", .value = "HZ", .help = "samples a second; 10 by default"}
// clang-format on

// Invites the counters' companion, with settings that live in `arena`.
bool read_counter_options(Arena *arena, const Arguments *arguments, bool is_attended,
                          RecordOptions *chosen, Error *error);
