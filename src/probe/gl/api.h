// OpenGL's types and constants. The prototypes serve as types only: the probe links no GL library.
#pragma once

#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>
#include <GL/glext.h>

// From GLES, whose headers cannot be included beside these.
#define GL_GPU_DISJOINT_EXT 0x8FBB

// Where a command finds its object: by name if it gives one, or else bound to the target.
typedef struct {
    GLenum target;
    GLuint name;
} Place;
