#include "probe/opencl/pending.h"

#include "base/array.h"
#include "base/clock.h"
#include "probe/core/stream.h"
#include "probe/core/worker.h"
#include "probe/opencl/memory.h"
#include "probe/opencl/spare.h"
#include "probe/opencl/timing.h"

#define LONGEST_POSTPONEMENT (250 * MILLISECOND)

enum {
    LOOK_AHEAD = 256, // unfinished commands of an out-of-order queue that one poll looks past
    BURST = 32,       // commands between two waits, from which on the worker might fall behind
};

// One queue's commands, oldest first.
typedef struct {
    Id queue;
    Pending *first;
    Pending *last;
} Lane;

typedef enum {
    READER_WORKER,
    READER_PROGRAM,
    READER_LAST, // at exit
} Reader;

// Both are newest first.
static Pending *_Atomic arrivals;
static Pending *_Atomic finished;

static atomic_bool reading; // set by the one thread that may use the lanes
static Array(Lane) lanes;   // none is empty
static atomic_bool has_lanes;

static _Thread_local int enqueued_since_wait;
static _Atomic int waiting_readers;

void pending_add(Pending *command) {
    enqueued_since_wait++;
    pending_push(&arrivals, command);
}

static Lane *lane_of(Id queue) {
    array_each (lane, &lanes) {
        if (lane->queue == queue) {
            return lane;
        }
    }
    return array_try_add(&lanes, (Lane){.queue = queue}) ? array_last(&lanes) : NULL;
}

static void finish(Pending *command) {
    cl_next.clReleaseEvent(command->event);
    pending_push(&finished, command);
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
            finish(command);
        }
    }
}

// A negative status is an error, and as final as completion.
static cl_int status_of(const Pending *command) {
    cl_int status;
    bool known = GET(clGetEventInfo, &status, command->event, CL_EVENT_COMMAND_EXECUTION_STATUS);
    return known ? status : CL_INVALID_EVENT;
}

static bool read_times(Pending *command) {
    return read_command_times(command->event, command->device, &command->call, &command->action);
}

// Only a completed command has times, so its status is asked for only if it has none.
static bool read_if_over(Pending *command) {
    if (read_times(command)) {
        return true;
    }

    cl_int status = status_of(command);
    if (status == CL_COMPLETE) {
        read_times(command);
    }
    return status <= CL_COMPLETE;
}

// Asking about events takes locks that an enqueue needs too, which on NVIDIA's driver triples its
// time. So recent commands are left alone while more arrive, or a waiting thread will read them.
static bool gives_way(const Pending *command) {
    return (arrivals || waiting_readers) &&
           clock_now() - command->call.start_ns < LONGEST_POSTPONEMENT;
}

static void read_lane(Lane *lane, Reader reader) {
    int patience = lane->first->out_of_order ? LOOK_AHEAD : 1;
    Pending *previous = NULL;

    for (Pending **link = &lane->first; *link && patience > 0;) {
        Pending *command = *link;
        if (reader == READER_WORKER && gives_way(command)) {
            return;
        }

        if (read_if_over(command) || reader == READER_LAST) {
            *link = command->next;
            lane->last = *link ? lane->last : previous;
            finish(command);
        } else {
            previous = command;
            link = &command->next;
            patience--;
        }
    }
}

// Does nothing if another thread is at it.
static void read_lanes(Reader reader) {
    if (atomic_exchange(&reading, true)) {
        return;
    }

    sort_arrivals();
    for (size_t index = lanes.count; index-- > 0;) {
        read_lane(&lanes.items[index], reader);
        if (!lanes.items[index].first) {
            lanes.items[index] = lanes.items[--lanes.count];
        }
    }
    has_lanes = lanes.count > 0;
    reading = false;
}

bool pending_begin_wait(void) {
    bool follows_burst = enqueued_since_wait >= BURST;
    enqueued_since_wait = 0;
    waiting_readers += follows_burst;
    return follows_burst;
}

void pending_read_finished(void) {
    int64_t start = clock_now();
    read_lanes(READER_PROGRAM);
    add_overhead(OVERHEAD_PROGRAM_TIME, clock_now() - start);
}

void pending_end_wait(void) {
    pending_read_finished();
    waiting_readers--;
}

static bool poll_all(void *context, bool exiting) {
    (void)context;
    bool busy = arrivals || finished || has_lanes;
    for (int64_t start = clock_now(); exiting && reading && clock_now() - start < SECOND;) {
        clock_sleep(MILLISECOND);
    }
    read_lanes(exiting ? READER_LAST : READER_WORKER);

    for (Pending *rest = reversed(atomic_exchange(&finished, NULL)); rest;) {
        Pending *command = rest;
        rest = command->next;
        publish(&command->call);
        launch_publish(&command->launch, &command->action);
        pending_recycle(command);
    }

    if (exiting) {
        cl_memory_finish();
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
