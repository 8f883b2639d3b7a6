// Copies one image of a framebuffer into a pixel buffer, resolved and scaled, and leaves the
// context's state as it was. For the thread on which the context is current.
#pragma once

#include "probe/gl/context.h"

typedef struct {
    GLuint framebuffer;
    GLenum attachment;          // 0 for the colour of the default framebuffer
    GLenum multisampled_format; // 0 unless it is an attachment that must be resolved
    GLsizei width;
    GLsizei height;
} Source;

// Fills in the snapshot's download, format and layer, for the size in its row. Returns NULL, or the
// reason why the image cannot be read.
const char *start_download(Context *context, Source source, Snapshot *snapshot);

bool download_is_done(const Context *context, const Download *download);

// The texels in rows from the top, for the caller to free, or NULL. Ends the download.
void *finish_download(const Context *context, const Snapshot *snapshot);
