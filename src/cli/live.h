// The viewer on a trace that is still being recorded, from which the recording can be steered.
#pragma once

#include "base/arguments.h"
#include "record/companion.h"

typedef struct Live Live;

// Serves on threads of its own and tells the user the address. `name` is the trace's path as the
// user knows it, and `control_path` the control socket's, or NULL. Reads VIEWER_OPTIONS.
Live *live_start(const char *trace_path, const char *name, const char *control_path,
                 const Arguments *arguments, Error *error);
void live_stop(Live *live);

// Does both for the recording that it is in. Its settings are the command's Arguments.
extern const Companion live_companion;
