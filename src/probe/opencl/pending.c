#include "probe/opencl/pending.h"

#include "base/array.h"
#include "base/clock.h"
#include "probe/core/stream.h"
#include "probe/core/worker.h"
#include "probe/opencl/timing.h"

#define LONGEST_POSTPONEMENT (250 * MILLISECOND)

// How many unfinished commands of an out-of-order queue one poll looks past.
enum {
    LOOK_AHEAD = 256
};

// One queue's commands, oldest first.
typedef struct {
    Id queue;
    Pending *first;
    Pending *last;
} Lane;

static Pending *_Atomic arrivals; // newest first
static Array(Lane) lanes;         // the worker's; none is empty

void pending_add(Pending *command) {
    command->next = arrivals;
    while (!atomic_compare_exchange_weak(&arrivals, &command->next, command)) {
    }
}

static Lane *lane_of(Id queue) {
    array_each (lane, &lanes) {
        if (lane->queue == queue) {
            return lane;
        }
    }
    return array_try_add(&lanes, (Lane){.queue = queue}) ? array_last(&lanes) : NULL;
}

static void finish(Pending *command, bool succeeded) {
    command->action.start_ns = MISSING;
    if (succeeded) {
        read_command_times(command->event, command->device, &command->call, &command->action);
    }

    cl_next.clReleaseEvent(command->event);
    publish(&command->call);
    launch_publish(&command->launch, &command->action);
    free(command);
}

static Pending *reversed(Pending *list) {
    Pending *result = NULL;
    while (list) {
        Pending *command = list;
        list = command->next;
        command->next = result;
        result = command;
    }
    return result;
}

static void sort_arrivals(void) {
    for (Pending *rest = reversed(atomic_exchange(&arrivals, NULL)); rest;) {
        Pending *command = rest;
        rest = command->next;
        command->next = NULL;

        Lane *lane = lane_of(command->action.queue);
        if (lane) {
            *(lane->first ? &lane->last->next : &lane->first) = command;
            lane->last = command;
        } else {
            finish(command, false);
        }
    }
}

// A negative status is an error, and as final as completion.
static cl_int status_of(const Pending *command) {
    cl_int status;
    bool known = GET(clGetEventInfo, &status, command->event, CL_EVENT_COMMAND_EXECUTION_STATUS);
    return known ? status : CL_INVALID_EVENT;
}

// Asking about events takes locks that an enqueue needs too, which on NVIDIA's driver triples its
// time. So while commands keep arriving, recent ones are left for the program's next pause.
static bool gives_way(const Pending *command) {
    return arrivals && clock_now() - command->call.start_ns < LONGEST_POSTPONEMENT;
}

static void poll_lane(Lane *lane, bool exiting) {
    int patience = lane->first->out_of_order ? LOOK_AHEAD : 1;
    Pending *previous = NULL;

    for (Pending **link = &lane->first; *link && patience > 0;) {
        Pending *command = *link;
        if (!exiting && gives_way(command)) {
            return;
        }

        cl_int status = status_of(command);
        if (status > CL_COMPLETE && !exiting) {
            previous = command;
            link = &command->next;
            patience--;
        } else {
            *link = command->next;
            lane->last = *link ? lane->last : previous;
            finish(command, status == CL_COMPLETE);
        }
    }
}

static bool poll_all(void *context, bool exiting) {
    (void)context;
    sort_arrivals();
    bool busy = lanes.count > 0;

    for (size_t index = lanes.count; index-- > 0;) {
        poll_lane(&lanes.items[index], exiting);
        if (!lanes.items[index].first) {
            lanes.items[index] = lanes.items[--lanes.count];
        }
    }
    return busy;
}

void pending_start(void) {
    static Job job = {.run = poll_all};
    static atomic_bool started;
    if (!atomic_exchange(&started, true)) {
        worker_add(&job);
    }
}
