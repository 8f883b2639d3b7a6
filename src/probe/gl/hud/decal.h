// The HUD as a translucent texture. NVIDIA's driver can blend one into a window with no shader,
// vertex array or binding, for half of what a draw costs the CPU. So there the HUD is drawn only
// when it changes, into this. For the thread on which the context is current.
#pragma once

#include "probe/gl/device.h"
#include "probe/gl/hud/tools.h"

// Zero is empty. A share group has one at most, so that its name can be given up from any context.
typedef struct {
    GLuint texture;
    GLuint framebuffer;
    GLsizei width, height;
} GlDecal;

// False once the program has taken its name.
bool gl_decal_exists(const GlDecal *decal, const Device *device);

// With the context on loan. Leaves the decal clear, of that size, and bound to be drawn into. False
// if another context has the share group's.
bool gl_decal_begin(GlDecal *decal, Device *device, const HudTools *gl, WindowArea area);

// With the context's output on loan, and the window bound.
void gl_decal_stick(const GlDecal *decal, const HudTools *gl, WindowArea area);
