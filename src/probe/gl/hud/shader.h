// The program for a layer of the HUD, in the GLSL that a context speaks. For the thread on which
// that is current.
#pragma once

#include "probe/gl/hud/tools.h"
#include "wire/hud.h"

// Attribute 0 is a HudVertex, and the atlas is on unit 0.
typedef struct {
    GLuint program;
    GLint transform; // scale in x and y, then offset, from the panel's pixels to the viewport
    GLint colours;
    GLint bend;
} HudShader;

bool hud_shader_build(const HudTools *gl, HudLayer layer, HudShader *shader);
