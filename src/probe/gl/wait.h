// The calls that flush, or may keep the program waiting. For the thread on which the context is
// current.
#pragma once

#include "base/clock.h"
#include "probe/gl/context.h"

// end_wait() follows either.
void begin_flush(Context *context, const char *command);
void begin_wait(Context *context, const char *command);
void end_wait(Context *context);

// A copy into the program's memory, which waits. Pixels may go to a buffer instead, which does not.
void begin_readback(Context *context, const char *command, int64_t bytes);
void begin_pixel_readback(Context *context, const char *command, int64_t bytes);
void end_readback(Context *context);

// For a call that mostly returns at once, and is recorded only if it did not. A `start_ns` of 0
// says that this one could not have stalled.
void note_if_stalled(const Context *context, CallKind kind, const char *command, int64_t start_ns);
