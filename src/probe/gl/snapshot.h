// Pictures of what a context drew, for --capture. They are copied into pixel buffers, and go to the
// darkroom once a fence says that the copy is done. For the thread on which the context is current.
#pragma once

#include "probe/core/pictures.h"
#include "probe/gl/api.h"

typedef struct Context Context;

typedef enum {
    SNAPSHOT_PRESENTED = 1 << 0,
    SNAPSHOT_TARGET = 1 << 1,
    SNAPSHOT_MAY_BE_LAST = 1 << 2, // stands for the framebuffer of a frame that presents nothing
} SnapshotUse;

// Pixels on their way into a buffer, in rows from the bottom.
typedef struct {
    GLuint buffer;
    GLsync fence;
    char *bytes; // in place of those two, once it has finished
    GLsizei width;
    GLsizei height;
    size_t texel_size;
    bool is_depth24; // in the upper bits of 32
} Download;

static inline size_t download_size(const Download *image) {
    return image->texel_size * image->width * image->height;
}

typedef struct {
    ImageRow row; // with a reason if there is no download
    unsigned uses;
    Download download;
} Snapshot;

typedef struct {
    Array(Snapshot) waiting;
    bool presents;
    Id offered_frame; // has a target in the darkroom that may be its last
} Snapshots;

// The pass has just ended, and its framebuffer is still bound.
void snapshot_pass(Context *context, const EventRow *pass);

// Before a swap.
void snapshot_surface(Context *context);

// Hands on those that are done. Waits neither for the GPU nor for the recorder.
void develop_snapshots(Context *context);

// Gives up any of these names that are ours. GLES and compatibility contexts let the program use
// names that it never generated.
void yield_buffers(Context *context, GLsizei count, const GLuint *names);

// Hands on the rest as unread. Makes no GL call.
void abandon_snapshots(Snapshots *snapshots);
