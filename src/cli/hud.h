// The options of `record` and `hud` that ask for the HUD.
#pragma once

#include "base/arguments.h"
#include "record/record.h"

// clang-format off
#define HUD_PRESET_HELP "minimal, frame, passes, memory, counters, one of your own, or off"
#define HUD_CONFIG_HELP "the HUD's settings; by default ~/.config/strobo/hud.conf"

#define HUD_OPTIONS                                                                             \
    {.name = "hud", .value = "PRESET", .value_is_optional = true,                               \
     .help = "show the HUD: " HUD_PRESET_HELP},                                                 \
    {.name = "hud-config", .value = "FILE", .help = HUD_CONFIG_HELP}
// clang-format on

// Adds the HUD to a recording. Either text may be NULL or empty, for the default.
bool invite_hud(Arena *arena, const char *preset, const char *config, RecordOptions *chosen,
                Error *error);

// Does so if HUD_OPTIONS say. With --keep alone, which must have been read, it adds the capture
// key.
bool read_hud_options(Arena *arena, const Arguments *arguments, RecordOptions *chosen,
                      Error *error);
