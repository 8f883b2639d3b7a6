// The storage of buffers. For the thread on which the context is current, after the driver's call.
#pragma once

#include "probe/gl/context.h"

// Immutable storage has no `usage`.
void define_buffer(Context *context, Place place, int64_t size, GLenum usage);
