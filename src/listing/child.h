// Runs a tool in a process of its own, where its crashing on a trace's bytes does no harm.
#pragma once

#include "base/arena.h"
#include "base/error.h"

// In the child. It writes to `output`, and returns whether it succeeded; if not, what it wrote says
// why. It may also replace the process.
typedef bool ChildWork(const void *context, int output);

// What the work wrote, or NULL. `tool` is its name in messages.
char *output_of_child(Arena *arena, const char *tool, ChildWork *work, const void *context,
                      Error *error);
