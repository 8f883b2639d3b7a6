// The viewer on a trace that is still being recorded, from which the recording can be steered.
#pragma once

#include "base/arguments.h"
#include "record/companion.h"
#include "record/output.h"

typedef struct Live Live;

// Serves on threads of its own and tells the user the address. `control_path` is the control
// socket's. Reads VIEWER_OPTIONS.
Live *live_start(const Output *trace, const char *control_path, const Arguments *arguments,
                 Error *error);
void live_stop(Live *live);

// Does both for the recording that it is in. Its settings are the command's Arguments.
extern const Companion live_companion;
