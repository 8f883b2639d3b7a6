// The commands that give the GPU work, and which of them are listed at each level of detail. For
// the thread on which the context is current.
#pragma once

#include "probe/gl/context.h"

#define NO_MODE ((GLenum)-1)

typedef struct {
    const char *command;
    EventKind kind;
    GLenum mode;
    int64_t elements;
    int64_t instances;
    int64_t bytes;
    const GLsizei *counts; // the elements of each of a multi-draw's parts
    GLsizei parts;
    SlotMask slots; // that a clear fills
    GLbitfield barriers;
} Work;

// Each command is bracketed by one `begin` and by end_work().
void begin_draw(Context *context, Work work);
void begin_clear(Context *context, Work work);
void begin_upload(Context *context, Work work);
void begin_barrier(Context *context, Work work);
void begin_action(Context *context, Work work);
void finish_work(Context *context);

// The quick way for most draws. False if begin_draw() is due instead.
static inline bool count_draw(Context *context) {
    context->timeline.draws += context->timeline.only_counts;
    return __builtin_expect(context->timeline.only_counts, true);
}

static inline void end_work(Context *context) {
    if (context->timeline.action || context->call.id) {
        finish_work(context);
    }
}

// glBegin and glEnd, which together are one draw.
void begin_primitives(Context *context, GLenum mode);
void end_primitives(Context *context);
