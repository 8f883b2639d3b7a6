// Writes a large made-up trace: viewer-trace FILE EVENTS draws|passes|kernels
//
// `draws` is a deep capture, with 10,000 draws in each frame. `passes` is a long run at the default
// detail, with 100 events in each frame. `kernels` is a compute run, with no frames and no nesting.
#include "base/clock.h"
#include "trace/writer.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    PROCESS = 1,
    THREAD,
    DEVICE,
    QUEUE,
    SURFACE,
    FIRST_ID,

    NAME_COUNT = 64,
    FRAMES_PER_FLUSH = 6, // a recording is flushed every 100 ms
};

#define FRAME_TIME (16 * MILLISECOND)
#define BUSY_TIME (14 * MILLISECOND)

typedef struct {
    TraceWriter *writer;
    Text names[NAME_COUNT];
    Id next_id;
    int64_t events;
    unsigned seed;
} Author;

// Takes from half to all of its slot, as real work would: even times would compress unfairly well.
static EventRow add_event(Author *author, EventRow event, EventKind kind, int64_t index,
                          int64_t count) {
    int64_t slot = event.duration_ns / count;
    int chance = rand_r(&author->seed);
    event.parent = event.id;
    event.id = author->next_id++;
    event.kind = kind;
    event.name = author->names[chance % NAME_COUNT];
    event.start_ns += index * slot;
    event.duration_ns = count == 1 ? slot : slot - chance % (slot / 2);

    trace_write(author->writer, &event);
    author->events++;
    return event;
}

// Returns what the events of one submission start from.
static EventRow add_call(Author *author, int64_t start, Id frame) {
    Text submit = trace_text(author->writer, "submit");
    CallRow call = {author->next_id++, THREAD, submit, start, 50 * MICROSECOND, submit, frame, 0};
    trace_write(author->writer, &call);
    return (EventRow){.call = call.id,
                      .queue = QUEUE,
                      .frame = frame,
                      .start_ns = start + MILLISECOND,
                      .duration_ns = BUSY_TIME};
}

static void add_frame(Author *author, int64_t number, int64_t passes, int64_t draws_in_each) {
    FrameRow frame = {
        .id = author->next_id++,
        .process = PROCESS,
        .surface = SURFACE,
        .thread = THREAD,
        .number = number,
        .source = trace_text(author->writer, "present"),
        .start_ns = number * FRAME_TIME,
        .duration_ns = FRAME_TIME,
        .gpu_busy_ns = MISSING,
        .draws = passes * draws_in_each,
    };
    trace_write(author->writer, &frame);

    EventRow submit =
        add_event(author, add_call(author, frame.start_ns, frame.id), EVENT_SUBMIT, 0, 1);
    for (int64_t index = 0; index < passes; index++) {
        EventRow pass = add_event(author, submit, EVENT_PASS, index, passes);
        for (int64_t draw = 0; draw < draws_in_each; draw++) {
            add_event(author, pass, EVENT_DRAW, draw, draws_in_each);
        }
    }
}

static void add_kernels(Author *author, int64_t number, int64_t count) {
    EventRow batch = add_call(author, number * FRAME_TIME, 0);
    for (int64_t index = 0; index < count; index++) {
        add_event(author, batch, EVENT_DISPATCH, index, count);
    }
}

static void add_objects(Author *author) {
    TraceWriter *writer = author->writer;
    Text name = trace_text(writer, "benchmark");
    trace_write(writer, &(ProcessRow){.id = PROCESS, .name = name, .end_ns = MISSING});
    trace_write(writer, &(ThreadRow){.id = THREAD, .process = PROCESS, .name = name});
    trace_write(writer, &(DeviceRow){.id = DEVICE, .process = PROCESS, .end_ns = MISSING});
    trace_write(writer, &(QueueRow){.id = QUEUE, .device = DEVICE, .name = name});

    for (int index = 0; index < NAME_COUNT; index++) {
        char text[32];
        snprintf(text, sizeof text, "work %d", index);
        author->names[index] = trace_text(writer, text);
    }
}

int main(int count, char **words) {
    int descriptor = count == 4 ? open(words[1], O_WRONLY | O_CREAT | O_TRUNC, 0600) : -1;
    if (descriptor < 0) {
        fputs("Usage: viewer-trace FILE EVENTS draws|passes|kernels\n", stderr);
        return 2;
    }

    Author author = {.writer = trace_writer_create(descriptor), .next_id = FIRST_ID};
    int64_t wanted = strtoll(words[2], NULL, 10);
    add_objects(&author);
    for (int64_t number = 0; author.events < wanted; number++) {
        if (strcmp(words[3], "draws") == 0) {
            add_frame(&author, number, 20, 500);
        } else if (strcmp(words[3], "passes") == 0) {
            add_frame(&author, number, 99, 0);
        } else {
            add_kernels(&author, number, 1000);
        }
        if (number % FRAMES_PER_FLUSH == 0) {
            trace_flush(author.writer);
        }
    }

    Error error;
    return trace_writer_close(author.writer, &error) ? 0 : 1;
}
