#include "probe/gl/framebuffer.h"

#include "probe/gl/timeline.h"

enum {
    COLOURS = (1 << COLOUR_SLOTS) - 1,
    DEPTH = 1 << DEPTH_SLOT,
    STENCIL = 1 << STENCIL_SLOT
};

SlotMask slots_of_mask(GLbitfield mask) {
    return (mask & GL_COLOR_BUFFER_BIT ? COLOURS : 0) | (mask & GL_DEPTH_BUFFER_BIT ? DEPTH : 0) |
           (mask & GL_STENCIL_BUFFER_BIT ? STENCIL : 0);
}

static SlotMask slots_of_attachment(GLenum attachment) {
    switch (attachment) {
    case GL_COLOR:
        return 1;
    case GL_DEPTH:
    case GL_DEPTH_ATTACHMENT:
        return DEPTH;
    case GL_STENCIL:
    case GL_STENCIL_ATTACHMENT:
        return STENCIL;
    case GL_DEPTH_STENCIL:
    case GL_DEPTH_STENCIL_ATTACHMENT:
        return DEPTH | STENCIL;
    default:
        attachment -= GL_COLOR_ATTACHMENT0;
        return attachment < COLOUR_SLOTS ? 1U << attachment : 0;
    }
}

SlotMask slots_of_buffer(GLenum buffer, GLint index) {
    return slots_of_attachment(buffer == GL_COLOR ? GL_COLOR_ATTACHMENT0 + (GLenum)index : buffer);
}

static GLuint name_at(const Framebuffers *framebuffers, Place place) {
    if (!place.target) {
        return place.name;
    }
    return place.target == GL_READ_FRAMEBUFFER ? framebuffers->read : framebuffers->drawn;
}

static Framebuffer *ensure_framebuffer(Framebuffers *framebuffers, GLuint name) {
    Framebuffer *known = handles_get_object(&framebuffers->objects, name);
    return known ? known
                 : handles_put_copy(&framebuffers->objects, name, &(Framebuffer){0}, sizeof *known);
}

static void change_drawn(Context *context, GLuint name) {
    end_pass(context);
    context->framebuffers.drawn = name;
    context->framebuffers.discarded = 0;
}

void bind_framebuffer(Context *context, GLenum target, GLuint name) {
    if (target == GL_FRAMEBUFFER || target == GL_READ_FRAMEBUFFER) {
        context->framebuffers.read = name;
    }
    if ((target == GL_FRAMEBUFFER || target == GL_DRAW_FRAMEBUFFER) &&
        name != context->framebuffers.drawn) {
        change_drawn(context, name);
    }
}

void delete_framebuffers(Context *context, GLsizei count, const GLuint *names) {
    Framebuffers *framebuffers = &context->framebuffers;
    for (GLsizei index = 0; names && index < count; index++) {
        if (names[index] && names[index] == framebuffers->drawn) {
            change_drawn(context, 0);
        }
        if (names[index] == framebuffers->read) {
            framebuffers->read = 0;
        }
        free(handles_take_object(&framebuffers->objects, names[index]));
    }
}

void label_framebuffer(Context *context, GLuint name, Text label) {
    Framebuffer *framebuffer = ensure_framebuffer(&context->framebuffers, name);
    if (framebuffer) {
        framebuffer->label = label;
    }
}

void attach(Context *context, Place place, GLenum attachment, Attached attached) {
    GLuint name = name_at(&context->framebuffers, place);
    Framebuffer *framebuffer = ensure_framebuffer(&context->framebuffers, name);
    if (!framebuffer) {
        return;
    }

    if (name == context->framebuffers.drawn) {
        change_drawn(context, name);
    }
    for (int slot = 0; slot < ATTACHMENT_SLOTS; slot++) {
        if (slots_of_attachment(attachment) & 1U << slot) {
            framebuffer->slots[slot] = attached;
        }
    }
}

void discard_attachments(Context *context, Place place, GLsizei count, const GLenum *attachments) {
    Framebuffers *framebuffers = &context->framebuffers;
    if (!attachments || name_at(framebuffers, place) != framebuffers->drawn) {
        return;
    }

    for (GLsizei index = 0; index < count; index++) {
        framebuffers->discarded |= slots_of_attachment(attachments[index]);
    }
    context->timeline.only_counts = false;
}
