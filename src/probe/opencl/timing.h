// Puts a command's profiling times on the host clock. For the worker alone.
#pragma once

#include "probe/opencl/layer.h"
#include "wire/schema.h"

// Sets the action's start and duration, unless the driver has none that make sense.
void read_command_times(cl_event event, Id device, const CallRow *call, EventRow *action);
