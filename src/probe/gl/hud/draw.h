// Draws the HUD into a window as it is swapped. For the thread on which the context is current.
#pragma once

#include "probe/gl/context.h"

// Due after the frame's last stamp and its captures, so that neither sees the HUD.
void draw_gl_hud(Context *context);

// Takes NULL too. Its GL objects go with their context or share group.
void free_gl_hud(GlHud *hud);

// Each gives up an object of the HUD's that has one of these names, which the program is about to
// use.
void yield_textures(Context *context, GLsizei count, const GLuint *names);
void yield_framebuffers(Context *context, GLsizei count, const GLuint *names);
