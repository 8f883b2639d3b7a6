// Follows what is attached to framebuffer objects, and which are bound. Asking the driver at each
// pass would stall one that works on a thread of its own.
//
// For the thread on which the context is current, before the driver's call.
#pragma once

#include "probe/gl/context.h"

void bind_framebuffer(Context *context, GLenum target, GLuint name);
void delete_framebuffers(Context *context, GLsizei count, const GLuint *names);
void label_framebuffer(Context *context, GLuint name, Text label);
void attach(Context *context, Place place, GLenum attachment, Attached attached);
void discard_attachments(Context *context, Place place, GLsizei count, const GLenum *attachments);

// What glClear and glClearBuffer fill.
SlotMask slots_of_mask(GLbitfield mask);
SlotMask slots_of_buffer(GLenum buffer, GLint index);
