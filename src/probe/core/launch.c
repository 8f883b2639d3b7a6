#include "probe/core/launch.h"

#include "probe/core/frames.h"
#include "probe/core/stream.h"

void launch_begin(Launch *launch, Id call) {
    launch->call = call;
    launch->detail = detail_of_frame(frame_number());
    launch->frame = frame_add_work(0, launch->detail == DETAIL_DRAWS);
    current_labels(&launch->labels);
}

// Publishes `event` inside `outer`, and makes it the new outer event.
static void descend(EventRow *outer, EventRow event) {
    event.id = new_id();
    event.parent = outer->id;
    event.call = outer->call;
    event.queue = outer->queue;
    event.frame = outer->frame;
    event.label = outer->kind == EVENT_LABEL ? outer->name : 0;
    event.start_ns = outer->start_ns;
    event.duration_ns = outer->duration_ns;

    publish(&event);
    *outer = event;
}

void launch_publish(const Launch *launch, const EventRow *action) {
    bool timed = action->start_ns != MISSING;
    count_loss(LOSS_UNTIMED, !timed);

    EventRow outer = {
        .call = launch->call,
        .queue = action->queue,
        .frame = launch->frame,
        .start_ns = action->start_ns,
        .duration_ns = timed ? action->duration_ns : MISSING,
    };
    descend(&outer, (EventRow){.kind = EVENT_SUBMIT});
    if (launch->detail == DETAIL_FRAMES) {
        return;
    }

    for (uint32_t index = 0; index < launch->labels.count; index++) {
        descend(&outer, (EventRow){.kind = EVENT_LABEL, .name = launch->labels.names[index]});
    }
    descend(&outer, *action);
}
