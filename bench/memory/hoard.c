// Writes the trace of a program with very many resources, row for row as the recorder would:
//
//     memory-hoard FILE RESOURCES RESOURCES_PER_ALLOCATION
//
// Each is named and bound, from one of many stacks. Every other one is destroyed ten frames later,
// and the rest leak.
#include "trace/writer.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    FRAMES = 1000,
    FRAME_NS = 16000000,
    STACKS = 200,
    STACK_DEPTH = 12,
    NAMES = 5000,
    SIZE = 64 << 10,

    PROCESS = 1,
    DEVICE,
    HEAP,
    FIRST_STACK,
    FIRST_FRAME = FIRST_STACK + STACKS,
    FIRST_OBJECT = FIRST_FRAME + FRAMES,
};

static void write_run(TraceWriter *writer) {
    trace_write_meta(writer, "duration_ns", "%" PRId64, (int64_t)FRAMES * FRAME_NS);
    trace_write(writer, &(ProcessRow){.id = PROCESS, .end_ns = MISSING});
    trace_write(writer, &(DeviceRow){.id = DEVICE, .process = PROCESS, .end_ns = MISSING});
    trace_write(writer, &(HeapRow){.id = HEAP, .device = DEVICE, .size = INT64_C(80) << 30});

    for (int64_t number = 0; number < FRAMES; number++) {
        trace_write(writer, &(FrameRow){.id = FIRST_FRAME + number,
                                        .process = PROCESS,
                                        .number = number,
                                        .start_ns = number * FRAME_NS,
                                        .duration_ns = FRAME_NS});
    }
    for (int64_t frame = 0; frame < STACKS * STACK_DEPTH; frame++) {
        trace_write(writer, &(StackFrameRow){.stack = FIRST_STACK + frame / STACK_DEPTH,
                                             .depth = frame % STACK_DEPTH,
                                             .function = trace_text(writer, "load"),
                                             .file = trace_text(writer, "load.c"),
                                             .line = frame + 1});
    }
}

// Each resource has three ids: its own, its binding's, and that of the allocation it may start.
static Id id_of(int64_t index) {
    return FIRST_OBJECT + 3 * index;
}

static void write_creation(TraceWriter *writer, int64_t index, int64_t sharing, int64_t now) {
    char name[32];
    snprintf(name, sizeof name, "tile %" PRId64, index % NAMES);
    Id id = id_of(index);
    Id allocation = id_of(index - index % sharing) + 2;

    if (index % sharing == 0) {
        trace_write(writer, &(AllocationRow){.id = allocation,
                                             .heap = HEAP,
                                             .size = sharing * SIZE,
                                             .start_ns = now,
                                             .end_ns = MISSING});
    }
    trace_write(writer, &(ResourceRow){.id = id,
                                       .device = DEVICE,
                                       .kind = trace_text(writer, "buffer"),
                                       .size = SIZE,
                                       .stack = FIRST_STACK + index % STACKS,
                                       .start_ns = now,
                                       .end_ns = MISSING});
    trace_write(writer,
                &(RenameRow){.object = id, .time_ns = now, .name = trace_text(writer, name)});

    // An allocator does not fill a block in order.
    trace_write(writer, &(BindingRow){.id = id + 1,
                                      .resource = id,
                                      .allocation = allocation,
                                      .offset = index * 7919 % sharing * SIZE,
                                      .size = SIZE,
                                      .start_ns = now,
                                      .end_ns = MISSING});
}

int main(int count, char **words) {
    int file = count == 4 ? open(words[1], O_WRONLY | O_CREAT | O_TRUNC, 0600) : -1;
    if (file < 0) {
        return EXIT_FAILURE;
    }
    int64_t resources = strtoll(words[2], NULL, 10);
    int64_t sharing = strtoll(words[3], NULL, 10);
    TraceWriter *writer = trace_writer_create(file);
    write_run(writer);

    for (int64_t index = 0; index < resources; index++) {
        int64_t now = index * FRAMES * FRAME_NS / resources;
        write_creation(writer, index, sharing, now);

        int64_t old = index - resources / FRAMES * 10;
        if (old >= 0 && old % 2) {
            trace_write(writer, &(RetireRow){.object = id_of(old), .time_ns = now});
        }
        if (old >= 0 && old % 2 && sharing == 1) {
            trace_write(writer, &(RetireRow){.object = id_of(old) + 2, .time_ns = now + 1});
        }
    }

    Error error;
    return trace_writer_close(writer, &error) ? EXIT_SUCCESS : EXIT_FAILURE;
}
