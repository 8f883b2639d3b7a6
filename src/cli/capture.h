// The options of `record` that ask for pictures.
#pragma once

#include "base/arguments.h"
#include "wire/capture.h"

// clang-format off
#define CAPTURE_OPTIONS                                                                         \
    {.name = "capture", .value = "KINDS",                                                       \
     .help = "a list of framebuffer, targets, heatmap and statistics"},                         \
    {.name = "scale", .value = "PERCENT", .help = "shrink captured images; 100 by default"},    \
    {.name = "tile", .value = "PIXELS", .help = "the side of a heatmap tile; 16 by default"}
// clang-format on

// `frames` is what --frames gave.
bool read_capture_options(const Arguments *arguments, Range frames, Capture *capture, Error *error);
