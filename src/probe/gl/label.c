#include "probe/gl/label.h"

#include "probe/core/frames.h"
#include "probe/core/intern.h"
#include "probe/core/renderdoc.h"
#include "probe/gl/framebuffer.h"
#include "probe/gl/object.h"
#include "probe/gl/timeline.h"

// Some programs count the terminator in the length.
static size_t length_of(const char *text, GLsizei length) {
    if (!text) {
        return 0;
    }
    return length < 0 ? strlen(text) : strnlen(text, (size_t)length);
}

void push_group(Context *context, const char *text, GLsizei length) {
    size_t size = length_of(text, length);
    if (is_frame_label_sized(text, size)) {
        frame_expect(FRAME_LABEL);
        begin_group(context, (Group){.marks_frame = true});
    } else {
        begin_group(context, (Group){.name = intern_text_sized(text, size)});
    }
}

// A frame's group ends the frame when it closes, so that the frame holds the work inside it.
void pop_group(Context *context) {
    if (end_group(context).marks_frame) {
        send_batch(context);
        frame_end(FRAME_LABEL, NULL);
        renderdoc_after_boundary(FRAME_LABEL);
    }
}

void label_object(Context *context, GLenum kind, GLuint name, const char *text, GLsizei length) {
    Text label = intern_text_sized(text, length_of(text, length));
    switch (kind) {
    case GL_FRAMEBUFFER:
        label_framebuffer(context, name, label);
        break;
    case GL_BUFFER:
    case GL_BUFFER_OBJECT_EXT:
        set_object_label(context->device, GL_BUFFER, name, label);
        break;
    case GL_PROGRAM:
    case GL_PROGRAM_OBJECT_EXT:
        set_object_label(context->device, GL_PROGRAM, name, label);
        break;
    case GL_TEXTURE:
    case GL_RENDERBUFFER:
        set_object_label(context->device, kind, name, label);
        break;
    default:
        break;
    }
}
