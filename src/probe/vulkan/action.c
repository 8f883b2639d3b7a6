#include "probe/vulkan/action.h"

#include "probe/vulkan/capture/bind.h"
#include "probe/vulkan/capture/statistics.h"
#include "probe/vulkan/indirect.h"
#include "probe/vulkan/performance/performance.h"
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

static void add_state(Entry *entry, DrawState *state) {
    StateChanges changes = draw_state_take_changes(state);
    entry->changes = changes.key;
    entry->any_changed = changes.any_changed;
    entry->any_redundant = changes.any_redundant;
    entry->state = entry->kind == EVENT_DRAW ? draw_state_intern(state) : 0;
}

static bool runs_shaders(EventKind kind) {
    return kind == EVENT_DISPATCH || kind == EVENT_TRACE_RAYS || kind == EVENT_BUILD;
}

void action_begin(CommandBuffer *buffer, EventKind kind, const char *command) {
    buffer->counter->draws += kind == EVENT_DRAW;
    stamp_open(buffer);
    if (buffer->choice.pipeline && kind == EVENT_DRAW) {
        capture_before_draw(buffer);
    }

    if (buffer->detail >= (buffer->in_pass ? DETAIL_DRAWS : DETAIL_PASSES)) {
        Entry entry = {
            .type = ENTRY_ACTION,
            .kind = (uint8_t)kind,
            .stamp = stamp_here(buffer),
            .command = command,
            .pipeline = pipeline_for(buffer, kind),
        };
        if (buffer->state && (kind == EVENT_DRAW || kind == EVENT_DISPATCH)) {
            add_state(&entry, buffer->state);
        }
        buffer->action = command_buffer_log(buffer, entry);
    }
    if (buffer->action && (buffer->captures & CAPTURE_STATISTICS)) {
        statistics_begin(buffer);
    }
    if (buffer->action && !buffer->in_pass && runs_shaders(kind)) {
        performance_begin(buffer);
    }
}

void action_end(CommandBuffer *buffer) {
    stamp_expire(buffer);
    if (!buffer->action) {
        return;
    }

    if (buffer->action->has_statistics) {
        statistics_end(buffer);
    }
    if (buffer->is_counting && !buffer->in_pass) {
        performance_end(buffer);
    }
    buffer->action->end = stamp_here(buffer);
    if (buffer->action->is_indirect) {
        indirect_copy(buffer);
    }
    buffer->action = NULL;
}

void action_add_part(CommandBuffer *buffer, uint32_t elements, uint32_t instances) {
    if (buffer->detail == DETAIL_DRAWS) {
        command_buffer_log(buffer,
                           (Entry){.type = ENTRY_PART, .amount = elements, .instances = instances});
    }
}
