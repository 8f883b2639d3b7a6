// The options of `record` and `hud` for games: for their containers, their Direct3D, and a launcher
// that shows no terminal. Being started by Steam implies --container and --unattended.
#pragma once

#include "cli/command.h"
#include "record/record.h"

// clang-format off
#define LAUNCHER_OPTIONS                                                                        \
    {.name = "container",                                                                       \
     .help = "put all that a container needs in $STROBO_DIRECTORY; implied under Steam"},       \
    {.name = "unattended",                                                                      \
     .help = "keep files and a log in ~/.local/state/strobo; implied under Steam"},             \
    {.name = "no-d3d-markers", .help = "leave the options of DXVK and vkd3d-proton as they are"}
// clang-format on

// If the run is unattended, starts its log with the command line. Due even if that was wrong.
void start_unattended_log(Invocation *invocation, const Command *command, char **words);

// After `chosen` has its program and output.
bool read_launcher_options(Invocation *invocation, RecordOptions *chosen);
