// The options of `record` that ask for pictures.
#pragma once

#include "base/arguments.h"
#include "record/record.h"

#define DETAIL_NAMES "frames|passes|draws"

// clang-format off
#define CAPTURE_OPTIONS                                                                         \
    {.name = "capture", .value = "KINDS",                                                       \
     .help = "a list of framebuffer, targets, heatmap, shaders and statistics"},                \
    {.name = "allow", .value = "KINDS",                                                         \
     .help = "prepare to capture these on demand; `draws` is one too"},                         \
    {.name = "scale", .value = "PERCENT", .help = "shrink captured images; 100 by default"},    \
    {.name = "tile", .value = "PIXELS", .help = "the side of a heatmap tile; 16 by default"}
// clang-format on

// Adds the kinds in a list such as "framebuffer,heatmap". `option` is what an error calls it.
bool read_capture_kinds(const char *option, const char *list, uint32_t *kinds, Error *error);

bool read_scale(const char *text, uint32_t *percent, Error *error);

// Due after `frames` has been read. With `is_live`, someone is at hand to ask for captures.
bool read_capture_options(const Arguments *arguments, bool is_live, RecordOptions *options,
                          Error *error);
