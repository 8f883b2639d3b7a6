// The environment variables that a trace may keep. The rest can hold secrets.
#pragma once

#include <stdbool.h>

// Whether `NAME=value` configures a GPU driver, a loader or a translation layer.
bool is_driver_setting(const char *variable);
