// Writes a trace of ten million events: many-events draws|kernels FILE
//
// `draws` has frames of ten passes of a thousand draws. `kernels` has no frames and no nesting, and
// a call for each event.
#include "trace/writer.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    EVENTS = 10000000,
    PASSES = 10,
    DRAWS = 1000,
    PIPELINES = 50,
    GAP_NS = 500,
};

enum {
    PROCESS = 1,
    THREAD,
    DEVICE,
    QUEUE,
    TARGET,
    FIRST_PIPELINE,
};

typedef struct {
    TraceWriter *writer;
    Id last_id;
    int64_t now;
    unsigned short chance[3];
    Text names[PIPELINES];
    Text submit;
    Text changed;
} Run;

static Run begin_run(TraceWriter *writer) {
    Run run = {
        .writer = writer,
        .last_id = FIRST_PIPELINE + PIPELINES,
        .submit = trace_text(writer, "submit"),
        .changed = trace_text(writer, "pipeline, push constants"),
    };
    trace_write(writer, &(ProcessRow){.id = PROCESS, .end_ns = MISSING});
    trace_write(writer, &(ThreadRow){.id = THREAD, .process = PROCESS});
    trace_write(writer, &(DeviceRow){.id = DEVICE, .process = PROCESS, .end_ns = MISSING});
    trace_write(writer, &(QueueRow){.id = QUEUE, .device = DEVICE});
    trace_write(writer, &(AttachmentRow){.state = TARGET, .resource = TARGET});

    for (int index = 0; index < PIPELINES; index++) {
        char name[32];
        snprintf(name, sizeof name, "material %d", index);
        run.names[index] = trace_text(writer, name);
        trace_write(writer, &(PipelineRow){.id = FIRST_PIPELINE + index, .name = run.names[index]});
    }
    return run;
}

static EventRow begin(Run *run, const EventRow *parent, EventKind kind, int64_t number) {
    return (EventRow){
        .id = ++run->last_id,
        .parent = parent->id,
        .call = parent->call,
        .frame = parent->frame,
        .queue = QUEUE,
        .kind = kind,
        .name = run->names[number % PIPELINES],
        .start_ns = run->now,
    };
}

static void end(Run *run, EventRow *event) {
    event->duration_ns = run->now - event->start_ns;
    trace_write(run->writer, event);
}

static void add_work(Run *run, const EventRow *parent, EventKind kind, int64_t number) {
    EventRow event = begin(run, parent, kind, number);
    event.pipeline = FIRST_PIPELINE + number % PIPELINES;
    event.changed = kind == EVENT_DRAW ? run->changed : 0;
    run->now += 200 + nrand48(run->chance) % 2000;
    end(run, &event);
}

static EventRow add_call(Run *run, Id frame) {
    CallRow call = {.id = ++run->last_id,
                    .thread = THREAD,
                    .name = run->submit,
                    .kind = run->submit,
                    .start_ns = run->now,
                    .duration_ns = GAP_NS,
                    .frame = frame};
    trace_write(run->writer, &call);
    run->now += GAP_NS;
    return (EventRow){.call = call.id, .frame = frame};
}

static void add_frame(Run *run, int64_t number) {
    FrameRow frame = {.id = ++run->last_id,
                      .process = PROCESS,
                      .thread = THREAD,
                      .number = number,
                      .start_ns = run->now,
                      .gpu_busy_ns = MISSING,
                      .draws = PASSES * DRAWS};
    EventRow root = add_call(run, frame.id);
    EventRow submit = begin(run, &root, EVENT_SUBMIT, 0);

    for (int index = 0; index < PASSES; index++) {
        EventRow pass = begin(run, &submit, EVENT_PASS, index);
        pass.state = TARGET;
        for (int draw = 0; draw < DRAWS; draw++) {
            add_work(run, &pass, EVENT_DRAW, draw);
        }
        end(run, &pass);
    }

    end(run, &submit);
    frame.duration_ns = run->now - frame.start_ns;
    trace_write(run->writer, &frame);
}

int main(int count, char **arguments) {
    if (count != 3) {
        fputs("usage: many-events draws|kernels FILE\n", stderr);
        return EXIT_FAILURE;
    }

    Run run = begin_run(trace_writer_create(open(arguments[2], O_RDWR | O_CREAT | O_TRUNC, 0600)));
    bool draws = strcmp(arguments[1], "draws") == 0;
    for (int64_t number = 0; number < (draws ? EVENTS / (PASSES * DRAWS) : EVENTS); number++) {
        if (draws) {
            add_frame(&run, number);
        } else {
            EventRow root = add_call(&run, 0);
            add_work(&run, &root, EVENT_DISPATCH, number);
        }
    }

    Error error;
    return trace_writer_close(run.writer, &error) ? EXIT_SUCCESS : EXIT_FAILURE;
}
