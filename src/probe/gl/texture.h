// The storage of textures and renderbuffers. For the thread on which the context is current.
//
// A texture that is given level by level is sized as a driver would: all six faces with the first,
// and the whole chain of mipmaps with the first of those.
#pragma once

#include "probe/gl/context.h"
#include "probe/gl/object.h"

// Each follows the driver's call.
void create_textures(Context *context, GLenum target, GLsizei count, const GLuint *names);
void define_texture(Context *context, Place place, Image image);
void define_texture_level(Context *context, Place place, GLint level, Image image);
void define_mipmaps(Context *context, Place place);
void define_renderbuffer(Context *context, Place place, Image image);

// Whether a glTexImage call brings pixels with it.
bool is_texture_upload(const Context *context, GLenum target, const void *pixels);
