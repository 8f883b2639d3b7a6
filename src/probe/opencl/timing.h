// Puts a command's profiling times on the host clock. For one thread at a time.
#pragma once

#include "probe/opencl/layer.h"
#include "wire/schema.h"

// Sets the action's start and duration. False if the driver has none that make sense, or none yet.
bool read_command_times(cl_event event, Id device, const CallRow *call, EventRow *action);
