// A window with a GLX context, for the test programs that need one.
#pragma once

#include <GL/glx.h>

typedef struct {
    Display *display;
    Window window;
} GlxWindow;

// 64 pixels square, with its context current. `wanted` is as for glXChooseVisual(). Without a
// display or such a visual, the process ends with status 1.
GlxWindow glx_window_open(int *wanted);
