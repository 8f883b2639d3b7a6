// The HUD as a translucent texture, painted on the CPU. NVIDIA's driver can blend one into a window
// with no shader, vertex array or binding, for far less CPU time than a draw takes. For the thread
// on which the context is current.
#pragma once

#include "probe/core/hud.h"
#include "probe/core/hud_picture.h"
#include "probe/gl/device.h"
#include "probe/gl/hud/tools.h"

// Zero is empty. A share group has one at most, so that its name can be given up from any context.
typedef struct {
    GLuint texture;
    uint32_t version; // of the list that it shows
    HudList list;
    HudPicture picture;
} GlDecal;

// Has it show that version or a later one. False if another context has the share group's, or
// memory ran out.
bool gl_decal_update(GlDecal *decal, Device *device, const HudTools *gl, uint32_t version);

void gl_decal_stick(const GlDecal *decal, const HudTools *gl, GLsizei window_width,
                    GLsizei window_height);
