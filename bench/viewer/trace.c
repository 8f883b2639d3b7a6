// Writes a large made-up trace: viewer-trace FILE EVENTS draws|passes|kernels
// [PICTURE_BYTES_PER_EVENT]
//
// `draws` is a deep capture, with 10,000 draws in each frame. `passes` is a long run at the default
// detail, with 100 events in each frame. `kernels` is a compute run, with no frames, no nesting and
// a call for each event. Pictures are noise, spread evenly through the file.
#include "base/clock.h"
#include "base/hash.h"
#include "base/memory.h"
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
    FIRST_PIPELINE,

    NAME_COUNT = 64,
    FIRST_ID = FIRST_PIPELINE + NAME_COUNT,
    PICTURE_SIDE = 1024,
    PICTURE_SIZE = PICTURE_SIDE * PICTURE_SIDE * 4,
    FRAMES_PER_FLUSH = 6, // a recording is flushed every 100 ms
};

#define FRAME_TIME (16 * MILLISECOND)
#define BUSY_TIME (14 * MILLISECOND)

typedef struct {
    TraceWriter *writer;
    Text names[NAME_COUNT];
    Text submit;
    Id next_id;
    int64_t events;
    int64_t frames_end;
    int64_t picture_bytes;
    uint32_t *pixels;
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
    event.pipeline = kind == EVENT_SUBMIT ? 0 : FIRST_PIPELINE + chance % NAME_COUNT;
    event.start_ns += index * slot;
    event.duration_ns = count == 1 ? slot : slot - chance % (slot / 2);

    trace_write(author->writer, &event);
    author->events++;
    return event;
}

static Id add_call(Author *author, Text kind, Id frame, int64_t start, int64_t most_ns) {
    int64_t duration = most_ns - rand_r(&author->seed) % (most_ns / 16);
    CallRow call = {author->next_id++, THREAD, kind, start, duration, kind, frame, 0};
    trace_write(author->writer, &call);
    return call.id;
}

// What the events of one submission start from.
static EventRow work_from(int64_t start, Id frame) {
    return (EventRow){
        .queue = QUEUE, .frame = frame, .start_ns = start + MILLISECOND, .duration_ns = BUSY_TIME};
}

static void add_pause(Author *author, const char *kind, Id frame, int64_t start) {
    add_call(author, trace_text(author->writer, kind), frame, start + FRAME_TIME / 2,
             FRAME_TIME / 2);
}

static void add_frame(Author *author, int64_t number, int64_t passes, int64_t draws_in_each) {
    int64_t start = author->frames_end;
    author->frames_end = (number + 1) * FRAME_TIME + rand_r(&author->seed) % (200 * MICROSECOND);
    FrameRow frame = {
        .id = author->next_id++,
        .process = PROCESS,
        .surface = SURFACE,
        .thread = THREAD,
        .number = number,
        .source = trace_text(author->writer, "present"),
        .start_ns = start,
        .duration_ns = author->frames_end - start,
        .gpu_busy_ns = MISSING,
        .draws = passes * draws_in_each,
    };
    trace_write(author->writer, &frame);

    EventRow work = work_from(frame.start_ns, frame.id);
    work.call = add_call(author, author->submit, frame.id, frame.start_ns, 50 * MICROSECOND);
    add_pause(author, "present", frame.id, frame.start_ns);

    EventRow submit = add_event(author, work, EVENT_SUBMIT, 0, 1);
    for (int64_t index = 0; index < passes; index++) {
        EventRow pass = add_event(author, submit, EVENT_PASS, index, passes);
        for (int64_t draw = 0; draw < draws_in_each; draw++) {
            add_event(author, pass, EVENT_DRAW, draw, draws_in_each);
        }
    }
}

static void add_kernels(Author *author, int64_t number, int64_t count) {
    int64_t start = number * FRAME_TIME;
    int64_t launch_ns = FRAME_TIME / 2 / count;
    EventRow work = work_from(start, 0);
    for (int64_t index = 0; index < count; index++) {
        work.call = add_call(author, author->submit, 0, start + index * launch_ns, launch_ns);
        add_event(author, work, EVENT_DISPATCH, index, count);
    }
    add_pause(author, "wait", 0, start);
}

// The same noise each time, but for one pixel, so that no two are stored as one.
static void add_picture(Author *author) {
    if (!author->pixels) {
        author->pixels = allocate(PICTURE_SIZE, 1);
        for (int index = 0; index < PICTURE_SIDE * PICTURE_SIDE; index++) {
            author->pixels[index] = (uint32_t)mrand48();
        }
    }
    author->pixels[0]++;
    author->picture_bytes += PICTURE_SIZE;

    ImageRow image = {
        .id = author->next_id++,
        .kind = trace_text(author->writer, "framebuffer"),
        .format = trace_text(author->writer, "R8G8B8A8_UNORM"),
        .width = PICTURE_SIDE,
        .height = PICTURE_SIDE,
        .pixels = hash_bytes(author->pixels, PICTURE_SIZE),
    };
    trace_write_blob(author->writer, image.pixels, author->pixels, PICTURE_SIZE);
    trace_write(author->writer, &image);
}

static void add_objects(Author *author) {
    TraceWriter *writer = author->writer;
    author->submit = trace_text(writer, "submit");
    Text name = trace_text(writer, "benchmark");
    trace_write(writer, &(ProcessRow){.id = PROCESS, .name = name, .end_ns = MISSING});
    trace_write(writer, &(ThreadRow){.id = THREAD, .process = PROCESS, .name = name});
    trace_write(writer, &(DeviceRow){.id = DEVICE, .process = PROCESS, .end_ns = MISSING});
    trace_write(writer, &(QueueRow){.id = QUEUE, .device = DEVICE, .name = name});

    for (int index = 0; index < NAME_COUNT; index++) {
        char text[32];
        snprintf(text, sizeof text, "work %d", index);
        author->names[index] = trace_text(writer, text);
        trace_write(writer,
                    &(PipelineRow){.id = FIRST_PIPELINE + index, .name = author->names[index]});
    }
}

int main(int count, char **words) {
    int descriptor =
        count == 4 || count == 5 ? open(words[1], O_WRONLY | O_CREAT | O_TRUNC, 0600) : -1;
    if (descriptor < 0) {
        fputs("Usage: viewer-trace FILE EVENTS draws|passes|kernels [PICTURE_BYTES_PER_EVENT]\n",
              stderr);
        return 2;
    }

    Author author = {.writer = trace_writer_create(descriptor), .next_id = FIRST_ID};
    int64_t wanted = strtoll(words[2], NULL, 10);
    int64_t picture_bytes_per_event = count == 5 ? strtoll(words[4], NULL, 10) : 0;
    add_objects(&author);
    for (int64_t number = 0; author.events < wanted; number++) {
        if (strcmp(words[3], "draws") == 0) {
            add_frame(&author, number, 20, 500);
        } else if (strcmp(words[3], "passes") == 0) {
            add_frame(&author, number, 99, 0);
        } else {
            add_kernels(&author, number, 1000);
        }
        if (author.picture_bytes < author.events * picture_bytes_per_event) {
            add_picture(&author);
        }
        if (number % FRAMES_PER_FLUSH == 0) {
            trace_flush(author.writer);
        }
    }

    free(author.pixels);
    Error error;
    return trace_writer_close(author.writer, &error) ? 0 : 1;
}
