#include "probe/vulkan/outline.h"

#include "base/range.h"
#include "probe/core/stream.h"

static uint32_t kept_labels(const Outline *outline) {
    return (uint32_t)smaller(outline->open_labels->depth, MAX_COMMAND_LABELS);
}

EventRow event_under(const EventRow *parent, EventKind kind, Text name, int64_t start) {
    return (EventRow){
        .id = new_id(),
        .parent = parent->id,
        .call = parent->call,
        .queue = parent->queue,
        .frame = parent->frame,
        .kind = kind,
        .name = name,
        .label = parent->kind == EVENT_LABEL ? parent->name : parent->label,
        .start_ns = start,
    };
}

EventRow outline_begin(const Outline *outline, EventKind kind, Text name, int64_t start) {
    const EventRow *parent = outline->pass.id ? &outline->pass : &outline->buffer;
    uint32_t depth = kept_labels(outline);
    for (uint32_t index = outline->pass.id ? outline->labels_outside_pass : 0; index < depth;
         index++) {
        parent = outline->labels[index].id ? &outline->labels[index] : parent;
    }

    EventRow event = event_under(parent, kind, name, start);
    event.label = depth ? outline->open_labels->names[depth - 1] : outline->buffer.label;
    event.estimated = outline->pass.id != 0;
    return event;
}

void outline_end(Outline *outline, EventRow *event, int64_t end) {
    if (!event->id) {
        return;
    }

    bool timed = event->start_ns != MISSING && end != MISSING;
    event->duration_ns = timed ? larger(end - event->start_ns, 0) : MISSING;
    event->start_ns = timed ? event->start_ns : MISSING;
    outline->untimed += !timed && outline->counts_untimed;
    publish(event);
    if (timed && outline->profiled) {
        profiled_batch_note(outline->profiled, event);
    }
    event->id = 0;
}

void outline_begin_pass(Outline *outline, const Entry *entry, int64_t start) {
    outline_end(outline, &outline->pass, MISSING);
    outline->pass = outline_begin(outline, EVENT_PASS, entry->name, start);
    outline->pass.state = entry->state;
    outline->labels_outside_pass = outline->open_labels->depth;
    outline->pass_has_draw_events = false;
}

// A pass stands for its pipeline's cost only if it used no other and its draws are not listed.
void outline_end_part_of_pass(Outline *outline, const Entry *entry, int64_t end) {
    EventRow *pass = &outline->pass;
    pass->draws += (int64_t)entry->amount;
    pass->pipeline = merge_pipelines(pass->pipeline, entry->pipeline);
    if (entry->type == ENTRY_PASS_SUSPEND) {
        return;
    }

    if (pass->pipeline == SEVERAL_PIPELINES || outline->pass_has_draw_events) {
        pass->pipeline = 0;
    }
    outline->last_pass = *pass;
    outline_end(outline, pass, end);
}

void outline_begin_label(Outline *outline, Text name, bool listed, int64_t start) {
    uint32_t depth = outline->open_labels->depth;
    if (depth < MAX_COMMAND_LABELS) {
        outline->labels[depth] =
            listed ? outline_begin(outline, EVENT_LABEL, name, start) : (EventRow){0};
        outline->open_labels->names[depth] = name;
    }
    outline->open_labels->depth++;
}

void outline_end_label(Outline *outline, int64_t end) {
    if (outline->open_labels->depth > 0 && --outline->open_labels->depth < MAX_COMMAND_LABELS) {
        outline_end(outline, &outline->labels[outline->open_labels->depth], end);
    }
    outline->labels_outside_pass =
        smaller(outline->labels_outside_pass, outline->open_labels->depth);
}

void outline_continue_labels(Outline *outline, bool listed) {
    uint32_t depth = outline->open_labels->depth;
    uint32_t kept = kept_labels(outline);

    outline->open_labels->depth = 0;
    for (uint32_t index = 0; index < kept; index++) {
        outline_begin_label(outline, outline->open_labels->names[index], listed,
                            outline->buffer.start_ns);
    }
    outline->open_labels->depth = depth;
}

void outline_end_buffer(Outline *outline, int64_t end) {
    for (uint32_t index = kept_labels(outline); index-- > 0;) {
        outline_end(outline, &outline->labels[index], end);
    }
    outline_end(outline, &outline->buffer, end);
    outline->pass.parent = outline->submit.id;
}
