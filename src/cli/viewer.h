// What `view` and `record --live` share: the port, and handing the user the viewer's address.
#pragma once

#include "base/arguments.h"

// clang-format off
#define VIEWER_OPTIONS                                                                       \
    {.name = "port", .value = "N", .help = "the viewer's port; any free one by default"},    \
    {.name = "no-browser", .help = "only print the viewer's address"}
// clang-format on

bool choose_port(const Arguments *arguments, uint16_t *port, Error *error);

// False if the user wants none, or there is none.
bool open_browser(const Arguments *arguments, const char *address);
