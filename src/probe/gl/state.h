// The state of a listed draw, which is read from the driver, and of a barrier. For the thread on
// which the context is current.
#pragma once

#include "probe/gl/api.h"
#include "wire/schema.h"

typedef struct Context Context;

enum {
    STATE_ITEMS = 22
};

// What the last listed draw used.
typedef struct {
    Id pipeline;
    GLint values[STATE_ITEMS][4];
} DrawState;

// Fills in `state`, `changed` and `redundant`. The event has its pipeline.
void describe_draw(Context *context, GLenum mode, EventRow *event);

uint64_t state_of_barrier_bits(GLbitfield barriers);
