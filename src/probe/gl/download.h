// Copies one image of a framebuffer into a pixel buffer, resolved and scaled, and leaves the
// context's state as it was. For the thread on which the context is current.
#pragma once

#include "probe/gl/context.h"

// One layer or face of a texture.
typedef struct {
    GLuint texture;
    GLenum target;
    GLint level;
    GLint index;
} Layer;

typedef struct {
    GLuint framebuffer;
    GLenum attachment;          // 0 for the colour of the default framebuffer
    GLenum multisampled_format; // 0 unless it is an attachment that must be resolved
    GLsizei width;
    GLsizei height;
    Layer layer; // where the attachment has several
} Source;

// Fills in the snapshot's download, format and layer, for the size in its row. Returns NULL, or the
// reason why the image cannot be read.
const char *start_download(Context *context, Source source, Snapshot *snapshot);

// Whether finishing it would not wait for the GPU.
bool download_is_ready(const Context *context, const Download *image);

// Its `bytes` are then the caller's to free, or NULL. Does nothing the second time.
void finish_download(const Context *context, Download *image);
