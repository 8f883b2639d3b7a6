#include "probe/vulkan/action.h"

#include "probe/vulkan/stamp.h"

static Id pipeline_for(const CommandBuffer *buffer, EventKind kind) {
    switch (kind) {
    case EVENT_DRAW:
        return buffer->pipelines[BOUND_GRAPHICS];
    case EVENT_DISPATCH:
        return buffer->pipelines[BOUND_COMPUTE];
    case EVENT_TRACE_RAYS:
        return buffer->pipelines[BOUND_RAY_TRACING];
    default:
        return 0;
    }
}

void action_begin(CommandBuffer *buffer, EventKind kind, const char *command) {
    buffer->draws += kind == EVENT_DRAW;
    stamp_open(buffer);

    if (buffer->detail >= (buffer->in_pass ? DETAIL_DRAWS : DETAIL_PASSES)) {
        Entry entry = {
            .type = ENTRY_ACTION,
            .kind = (uint8_t)kind,
            .stamp = stamp_here(buffer),
            .command = command,
            .pipeline = pipeline_for(buffer, kind),
        };
        buffer->action = command_buffer_log(buffer, entry);
    }
}

void action_end(CommandBuffer *buffer) {
    stamp_expire(buffer);
    if (buffer->action) {
        buffer->action->end = stamp_here(buffer);
        buffer->action = NULL;
    }
}
