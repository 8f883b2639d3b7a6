// A share group's buffers, textures, renderbuffers and programs, as resources. Safe from any
// thread.
//
// GL lets an object's storage be replaced, and a resource has one size, so each storage is a
// resource of its own. GL hides its allocations: each resource gets an implicit one.
#pragma once

#include "probe/core/backed.h"
#include "probe/gl/device.h"
#include "probe/gl/format.h"

// Compared and hashed as bytes, so it has no padding.
typedef struct {
    Extent extent; // a buffer's width is its size
    GLenum target;
    GLenum format;
    GLenum type; // of the pixels that an unsized format was given
    GLenum usage;
    GLint levels;
    GLint samples;
} Image;

typedef struct {
    Text label;
    Backed storage; // zeros while it has none
    Image image;
    bool immutable;
} Object;

// `kind` is GL_BUFFER, GL_TEXTURE, GL_RENDERBUFFER or GL_PROGRAM throughout.

// A copy, which is empty for an unknown object.
Object find_object(Device *device, GLenum kind, GLuint name);

typedef struct {
    Id id;        // 0 for a new one
    int64_t size; // 0 for no storage at all, and MISSING for a program
    uint64_t state;
    Image image;
    bool immutable;
} Storage;

void replace_storage(Device *device, GLenum kind, GLuint name, const Storage *storage);

void set_object_label(Device *device, GLenum kind, GLuint name, Text label);
void delete_objects(Device *device, GLenum kind, GLsizei count, const GLuint *names);
