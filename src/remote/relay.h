// The far end of `record --ssh`: records on this machine, and sends all that comes of it to the
// workstation on standard output.
#pragma once

#include "record/record.h"

// False only if the workstation could not be told how it went. For a process's only thread.
bool relay_recording(Arena *arena, RecordOptions *options, Error *error);
