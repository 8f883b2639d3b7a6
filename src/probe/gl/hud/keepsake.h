// The HUD's pixels as a context last drew them. A software driver takes far longer to draw them
// than to copy them, so there they are drawn only when the HUD changes, and copied into the frames
// between. For the thread on which the context is current.
#pragma once

#include "probe/gl/context.h"
#include "probe/gl/hud/tools.h"

// From a window's bottom left corner.
typedef struct {
    GLint x, y;
    GLsizei width, height;
} WindowArea;

// Zero is empty.
typedef struct {
    GLuint framebuffer; // its texture keeps no name
    WindowArea area;
    uint32_t version; // of the list that it shows; 0 for none
    uintptr_t surface;
    GLsizei surface_width, surface_height;
} GlKeepsake;

// Whether copying gains time in the context's surface, and leaves the pixels as they are.
bool gl_keepsake_suits(const Context *context, const HudTools *gl);

// With the context on loan, and the HUD of that version just drawn in the area.
void gl_keepsake_take(GlKeepsake *keepsake, const Context *context, const HudTools *gl,
                      WindowArea area, uint32_t version);

// Needs no loan. False, with nothing done, unless it has that version for the surface as it is.
bool gl_keepsake_paste(const GlKeepsake *keepsake, const Context *context, const HudTools *gl,
                       uint32_t version);

void gl_keepsake_drop(GlKeepsake *keepsake, const HudTools *gl);
