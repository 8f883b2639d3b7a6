// The options of `record` that set up the flight recorder.
#pragma once

#include "base/arguments.h"
#include "record/record.h"

// clang-format off
#define FLIGHT_OPTIONS                                                                           \
    {.name = "keep", .value = "TIME",                                                            \
     .help = "hold only the recent past, and save it to numbered files on demand"},              \
    {.name = "trigger", .value = "TIME", .help = "also save it when a frame takes longer"},      \
    {.name = "after", .value = "TIME", .help = "how much of what follows a save has; up to 1s"}, \
    {.name = "arm", .value = "TIME", .help = "ignore slow frames for so long at first; 2s"},     \
    {.name = "cooldown", .value = "TIME", .help = "and for so long after a save; as --keep"},    \
    {.name = "saves", .value = "N", .help = "the most files that slow frames make; 20"}
// clang-format on

bool read_flight_options(const Arguments *arguments, RecordOptions *options, Error *error);
