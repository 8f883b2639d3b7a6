// Finds the size and formats of the default framebuffer. For the thread on which the context is
// current.
#pragma once

#include "probe/gl/context.h"

// At the start of a pass. Asks only about a surface that is new to the context.
void learn_surface_shape(Context *context);

// At a swap. Asking is a round trip to the window system, so it is done a few times a second.
void follow_surface_size(Context *context);

// After that, for a context with a surface. A change in the program's viewport hints at a new size,
// which is then asked for at once.
const SurfaceShape *surface_shape_with_viewport(Context *context, GLsizei width, GLsizei height);
