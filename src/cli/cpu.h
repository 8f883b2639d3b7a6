// The options of `record` that sample the CPU.
#pragma once

#include "base/arguments.h"
#include "record/record.h"

// clang-format off
#define CPU_OPTIONS                                                                      \
    {.name = "cpu", .help = "sample the program's threads, running and waiting"},        \
    {.name = "cpu-rate", .value = "HZ", .help = "samples a second; 1000 by default"}
// clang-format on

// Invites the companion, with settings that live in `arena`.
bool read_cpu_options(Arena *arena, const Arguments *arguments, RecordOptions *chosen,
                      Error *error);
