// Describes a pass by the framebuffer that it draws into. For the thread on which the context is
// current.
#pragma once

#include "probe/gl/device.h"

enum {
    COLOUR_SLOTS = 8,
    DEPTH_SLOT = COLOUR_SLOTS,
    STENCIL_SLOT,
    ATTACHMENT_SLOTS
};

// A bit for each slot.
typedef uint32_t SlotMask;

enum {
    ALL_LAYERS = -1
};

typedef struct {
    GLenum kind;
    GLuint name;
    GLint level;
    GLint first_layer; // this and the next are 0 where a single image is attached
    GLint layers;
} Attached;

typedef struct {
    Text label;
    Attached slots[ATTACHMENT_SLOTS];
} Framebuffer;

// Hashed as bytes, so it has no padding.
typedef struct {
    struct {
        Id resource;
        GLenum format;
        GLint samples;
    } slots[ATTACHMENT_SLOTS];
    int64_t width; // 0 if unknown
    int64_t height;
    SlotMask attached;
    SlotMask cleared; // before the first draw
    SlotMask discarded_before;
    SlotMask discarded_after;
} PassShape;

// The default framebuffer. surface_shape.c keeps it.
typedef struct {
    uintptr_t surface; // that this is about
    int64_t measured_ns;
    GLsizei viewport[2]; // its sides at the last swap with a HUD
    bool has_formats;
    GLsizei width; // this and the rest are 0 if unknown or absent
    GLsizei height;
    GLenum colour_format;
    GLenum depth_format;
    GLint samples;
} SurfaceShape;

// A context's framebuffer objects, which are not shared. framebuffer.c keeps it.
typedef struct {
    HandleMap objects;
    GLuint drawn;
    GLuint read;
    SlotMask discarded; // of the drawn one, since its last draw
    PassShape shape;    // of the open pass
    SurfaceShape surface;
} Framebuffers;

// Returns the pass's name.
Text open_pass_shape(Framebuffers *framebuffers, Device *device);

// Returns the pass's state.
uint64_t close_pass_shape(Framebuffers *framebuffers);
