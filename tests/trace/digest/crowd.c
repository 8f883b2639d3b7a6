// Writes a trace of several segments, with all that digests must get right: crowd SHAPE FILE
//
// `game` is flushed every frame, changes its source of frames, has a device inside another, and
// times its draws in some frames. `windows` is the same with two surfaces. `kernels` has two
// streams that overlap, and no frames. `steps` is the same with frames, and a second process.
#include "trace/writer.h"

#include <assert.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    PROCESS = 1,
    THREAD,
    DEVICE,
    QUEUE,
    SECOND_QUEUE,
    OTHER_DEVICE,
    OTHER_QUEUE,
    OTHER_PROCESS,
    SURFACE,
    SECOND_SURFACE,
    BARRIER_STATE,
    PASS_STATE,
    FIRST_PIPELINE,
    NAMES = 7,
    FIRST_ID = FIRST_PIPELINE + NAMES,

    FRAMES = 1600,
    ABSORBED_FRAMES = 3,
    FIRST_DEEP_FRAME = 700,
    DEEP_FRAMES = 60,
    STEPS = 600,
    KERNELS_PER_STEP = 1000,
};

static TraceWriter *writer;
static Text names[NAMES];
static Id last_id = FIRST_ID;
static int64_t now;

static Text text(const char *words) {
    return trace_text(writer, words);
}

static int64_t chance(int64_t beyond) {
    return lrand48() % beyond;
}

static Id add_call(const char *kind, Id frame, int64_t start, int64_t duration) {
    CallRow call = {++last_id, THREAD, text(kind), start, duration, text(kind), frame, 0};
    trace_write(writer, &call);
    return call.id;
}

static void add_frame(Id id, int64_t number, int64_t start, FrameRow frame) {
    frame.id = id;
    frame.process = PROCESS;
    frame.thread = THREAD;
    frame.number = number;
    frame.start_ns = start;
    frame.duration_ns = now - start;
    frame.gpu_busy_ns = MISSING;
    frame.startup = number == 0;
    trace_write(writer, &frame);
}

static EventRow begin(const EventRow *parent, EventKind kind) {
    int64_t name = chance(NAMES);
    return (EventRow){.id = ++last_id,
                      .parent = parent->id,
                      .call = parent->call,
                      .queue = parent->queue,
                      .frame = parent->frame,
                      .kind = kind,
                      .name = kind == EVENT_BARRIER ? text("barrier") : names[name],
                      .label = parent->kind == EVENT_LABEL ? parent->name : parent->label,
                      .pipeline = kind >= EVENT_PASS && name ? FIRST_PIPELINE + name : 0,
                      .state = kind == EVENT_BARRIER ? BARRIER_STATE : 0,
                      .estimated = kind == EVENT_DRAW,
                      .start_ns = now};
}

static void end(EventRow event) {
    now += 1 + chance(900);
    event.duration_ns = now - event.start_ns;
    if (chance(50) == 0) {
        event.start_ns = event.duration_ns = MISSING;
    }
    trace_write(writer, &event);
}

static void add_pass(const EventRow *label, bool deep) {
    EventRow pass = begin(label, EVENT_PASS);
    pass.state = PASS_STATE;
    pass.draws = 400;
    for (int draw = 0; deep && draw < pass.draws; draw++) {
        end(begin(&pass, EVENT_DRAW));
    }
    end(pass);

    for (int64_t count = chance(3); count > 0; count--) {
        end(begin(label, EVENT_BARRIER));
    }
}

static void add_submit(Id frame, Id queue, bool deep) {
    EventRow root = {.call = add_call("submit", frame, now, 100), .queue = queue, .frame = frame};
    EventRow submit = begin(&root, EVENT_SUBMIT);
    EventRow label = begin(&submit, EVENT_LABEL);
    submit.draws = 1600;
    for (int pass = 0; pass < 4; pass++) {
        add_pass(&label, deep);
    }
    end(label);
    end(submit);
}

static void add_game_frame(int64_t index, bool two_surfaces) {
    Id id = ++last_id;
    int64_t start = now;
    bool deep = index >= FIRST_DEEP_FRAME && index < FIRST_DEEP_FRAME + DEEP_FRAMES;
    now += 5000 + chance(5000);
    trace_write(writer, &(ZoneRow){++last_id, THREAD, names[0], start, now - start, 0});
    if (index % 500 == 250) {
        add_call("compile", id, now, 200000);
        now += 200000;
    }

    int64_t submitted = now;
    for (Id queue = QUEUE; queue <= OTHER_QUEUE; queue += queue == QUEUE ? 1 : 2) {
        add_submit(id, queue, deep);
        now -= chance(2000);
    }
    add_call("wait", id, submitted + 200, now - submitted);
    add_call("present", id, now + 300, 1000);
    now += 3000;

    int64_t counted = index < ABSORBED_FRAMES ? index : index - ABSORBED_FRAMES;
    bool second = two_surfaces && counted % 3 == 2;
    if (index < FRAMES - 1) {
        add_frame(id, second ? counted / 3 : counted - two_surfaces * (counted / 3), start,
                  (FrameRow){.surface = second ? SECOND_SURFACE : SURFACE,
                             .source = text(index < ABSORBED_FRAMES ? "present" : "label"),
                             .disturbed = deep});
    }
    trace_flush(writer);
}

static void add_step(int64_t number, bool as_frame) {
    Id frame = as_frame ? ++last_id : 0;
    int64_t start = now;
    now += 400000;
    for (int kernel = 0; kernel < KERNELS_PER_STEP; kernel++) {
        bool foreign = as_frame && number % 300 == 299 && kernel % 2;
        EventRow root = {.call = add_call("submit", frame, start + kernel * 300, 200),
                         .queue = foreign ? OTHER_QUEUE : QUEUE + chance(2),
                         .frame = foreign ? 0 : frame};
        end(begin(&root, EVENT_DISPATCH));
        now += chance(800) - 300;
    }

    add_call("wait", frame, start + 400000, now - start - 400000);
    if (as_frame) {
        add_frame(frame, number, start, (FrameRow){.surface = SURFACE, .source = text("label")});
    }
}

static void add_objects(bool nested) {
    Id owner = nested ? PROCESS : OTHER_PROCESS;
    trace_write(writer, &(ProcessRow){.id = PROCESS, .pid = 100, .end_ns = MISSING});
    trace_write(writer, &(ProcessRow){.id = OTHER_PROCESS, .pid = 200, .end_ns = MISSING});
    trace_write(writer, &(ThreadRow){.id = THREAD, .process = PROCESS});
    trace_write(writer, &(DeviceRow){.id = DEVICE, .process = PROCESS, .end_ns = MISSING});
    trace_write(writer, &(DeviceRow){OTHER_DEVICE, owner, nested * DEVICE, .end_ns = MISSING});
    trace_write(writer, &(QueueRow){.id = QUEUE, .device = DEVICE});
    trace_write(writer, &(QueueRow){.id = SECOND_QUEUE, .device = DEVICE});
    trace_write(writer, &(QueueRow){.id = OTHER_QUEUE, .device = OTHER_DEVICE});
    trace_write(writer, &(BarrierRow){.state = BARRIER_STATE, .source_access = text("WRITE")});
    trace_write(writer, &(BarrierRow){.state = PASS_STATE, .reason = text("load")});

    for (int index = 0; index < NAMES; index++) {
        names[index] = text((char[]){(char)('A' + index), '\0'});
        trace_write(writer, &(PipelineRow){.id = FIRST_PIPELINE + index, .name = names[index]});
    }
}

int main(int count, char **words) {
    assert(count == 3);
    const char *shape = words[1];
    bool computes = strcmp(shape, "kernels") == 0 || strcmp(shape, "steps") == 0;
    writer = trace_writer_create(open(words[2], O_RDWR | O_CREAT | O_TRUNC, 0600));
    srand48(1);

    add_objects(!computes);
    for (int64_t index = 0; index < (computes ? STEPS : FRAMES); index++) {
        if (computes) {
            add_step(index, strcmp(shape, "steps") == 0);
        } else {
            add_game_frame(index, strcmp(shape, "windows") == 0);
        }
    }

    Error error;
    return trace_writer_close(writer, &error) ? EXIT_SUCCESS : EXIT_FAILURE;
}
