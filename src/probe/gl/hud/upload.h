// Gives a borrowed context the HUD's vertices and textures. For the thread on which it is current.
//
// GLES and compatibility contexts let the program use names of buffers and textures that it never
// generated, which may be ours.
#pragma once

#include "probe/core/hud.h"
#include "probe/core/hud_picture.h"
#include "probe/gl/device.h"
#include "probe/gl/hud/tools.h"

// The buffer keeps no name: it lives on as a part of the vertex array, which is left unbound.
void upload_hud_vertices(const HudTools *gl, GLuint vertex_array, const HudVertex *vertices,
                         size_t count);

// Binds the share group's texture, brought up to date.
void bind_hud_atlas(const HudTools *gl, Device *device, const HudBoard *board,
                    const HudPanel *panel);

// Makes and binds an empty texture, of a byte for each channel.
GLuint create_hud_texture(const HudTools *gl, GLenum format, GLsizei width, GLsizei height);

// Into the one that is bound. `texels` is the first of those rows.
void upload_hud_rows(const HudTools *gl, GLenum format, GLsizei width, HudRows rows,
                     const void *texels);
