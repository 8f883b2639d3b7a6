#include "probe/opencl/enqueue.h"

#include "base/clock.h"
#include "probe/core/call.h"
#include "probe/core/facts.h"
#include "probe/core/stream.h"
#include "probe/opencl/spare.h"

void enqueue_begin(Enqueue *enqueue, const char *name, cl_command_queue queue, bool blocks,
                   cl_event *event) {
    enqueue->entered_ns = clock_now();
    enqueue->queue = cl_queue_of(queue);
    enqueue->event = event || !enqueue->queue ? event : &enqueue->own_event;

    Id id = enqueue->queue ? enqueue->queue->id : 0;
    enqueue->call = call_begin(blocks ? CALL_WAIT : CALL_SUBMIT, name, id);
    enqueue->reads_events = blocks && pending_begin_wait();
}

bool enqueue_end(Enqueue *enqueue, cl_int status) {
    if (enqueue->reads_events) {
        pending_end_wait();
    }

    if (status == CL_SUCCESS && enqueue->queue) {
        enqueue->call.duration_ns = clock_now() - enqueue->call.start_ns;
        return true;
    }

    call_end(&enqueue->call);
    if (status == CL_SUCCESS) {
        publish_notice(NOTICE_MISSING, "An OpenCL queue was made through an extension, which "
                                       "layers do not see. Its commands are not timed.");
        count_loss(LOSS_UNTIMED, 1);
    }
    return false;
}

void enqueue_record(const Enqueue *enqueue, EventRow action) {
    if (enqueue->event != &enqueue->own_event) {
        cl_next.clRetainEvent(*enqueue->event);
    }

    Pending *command = pending_allocate();
    if (!command) {
        cl_next.clReleaseEvent(*enqueue->event);
        count_loss(LOSS_NO_MEMORY, 1);
        return;
    }

    action.queue = enqueue->queue->id;
    action.start_ns = MISSING;
    action.name = action.name ? action.name : enqueue->call.name;
    *command = (Pending){
        .event = *enqueue->event,
        .device = enqueue->queue->device,
        .out_of_order = enqueue->queue->out_of_order,
        .call = enqueue->call,
        .action = action,
    };
    launch_begin(&command->launch, enqueue->call.id);
    pending_add(command);

    add_overhead(OVERHEAD_PROGRAM_TIME,
                 clock_now() - enqueue->entered_ns - enqueue->call.duration_ns);
}
