// The HUD's pixels as a context last drew them. A software driver takes far longer to draw them
// than to copy them, so there they are drawn only when the HUD changes, and copied into the frames
// between. For the thread on which the context is current.
#pragma once

#include "probe/gl/context.h"
#include "probe/gl/hud/tools.h"

// Zero is empty.
typedef struct {
    GLuint framebuffer; // its texture keeps no name
    GLsizei width, height;
} GlKeepsake;

// Whether copying gains time in the context's surface, and leaves the pixels as they are.
bool gl_keepsake_suits(const Context *context, const HudTools *gl);

// With the context on loan, and the HUD just drawn in the area. False if that cannot be read.
bool gl_keepsake_take(GlKeepsake *keepsake, const Context *context, const HudTools *gl,
                      WindowArea area);

// Needs no loan.
void gl_keepsake_paste(const GlKeepsake *keepsake, const HudTools *gl, WindowArea area);
