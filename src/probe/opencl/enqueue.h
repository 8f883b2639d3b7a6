// What surrounds every call that enqueues a command. Safe from any thread.
#pragma once

#include "probe/core/launch.h"
#include "probe/opencl/queue.h"

// The last parameters of each such call.
#define WAIT_LIST cl_uint wait_count, const cl_event *waits, cl_event *event

typedef struct {
    const ClQueue *queue; // NULL if the command is not recorded
    CallRow call;
    cl_event *event; // to pass on in place of the program's
    cl_event own_event;
    int64_t entered_ns;
    bool reads_events; // when its wait is over
} Enqueue;

// A call that `blocks` is listed as a wait.
void enqueue_begin(Enqueue *enqueue, const char *name, cl_command_queue queue, bool blocks,
                   cl_event *event);

// True if the command is to be recorded, by a call of enqueue_record(). Only then is it safe to
// read the program's arguments, which the driver has checked.
bool enqueue_end(Enqueue *enqueue, cl_int status);

// An action without a name takes the call's.
void enqueue_record(const Enqueue *enqueue, EventRow action);

// The body of a hook whose parameters include `queue` and end with a WAIT_LIST. The arguments that
// follow `action` are those between the two.
#define RETURN_ENQUEUED(function, blocks, action, ...)                                        \
    Enqueue enqueue;                                                                          \
    enqueue_begin(&enqueue, #function, queue, blocks, event);                                 \
    cl_int status = cl_next.function(queue, ##__VA_ARGS__, wait_count, waits, enqueue.event); \
    if (enqueue_end(&enqueue, status)) {                                                      \
        enqueue_record(&enqueue, action);                                                     \
    }                                                                                         \
    return status

static inline EventRow copy_of(size_t bytes) {
    return (EventRow){.kind = EVENT_COPY, .bytes = (int64_t)bytes};
}
