#include "support/unit.h"

#include "model/totals.h"
#include "model/work.h"
#include "trace/writer.h"

#include <sys/mman.h>
#include <unistd.h>

enum {
    QUEUE = 1,
    FIRST_FRAME,
    FRAMES = 1500,
    PASSES = 20,
    PASS_NS = 30,
    FRAME_NS = 1000,
};

static void write_frame(TraceWriter *writer, int64_t number) {
    Id frame = FIRST_FRAME + number * (PASSES + 1);
    for (int64_t index = 0; index < PASSES; index++) {
        trace_write(writer, &(EventRow){.id = frame + 1 + index,
                                        .queue = QUEUE,
                                        .frame = frame,
                                        .kind = EVENT_PASS,
                                        .start_ns = number * FRAME_NS + index * (PASS_NS + 1),
                                        .duration_ns = PASS_NS});
    }
    trace_write(writer, &(FrameRow){.id = frame, .number = number, .gpu_busy_ns = MISSING});
    trace_flush(writer);
}

static void check_events(Model *model, int64_t count) {
    EventScope all = {.model = model};
    int64_t passes = 0;
    each_total (total, all, KIND_BIT(EVENT_PASS)) {
        passes += total->count;
    }
    assert_int_equal(passes, count);

    Coverage work = gpu_work(&all);
    assert_int_equal(coverage_total(&work), count * PASS_NS);
    coverage_free(&work);
}

static void check_frames(Model *model, int64_t count) {
    check_events(model, count * PASSES);
    assert_int_equal(model_rows(model, TABLE_FRAME).count, count);
    each_row (FrameRow, frame, model) {
        assert_int_equal(frame->gpu_busy_ns, PASSES * PASS_NS);
    }
}

// The copy grows by bytes, so that it is also read between a segment and its digest, and within
// both.
TEST(totals_follow_a_growing_file) {
    int file = memfd_create("trace", 0);
    int copy = memfd_create("copy", 0);
    TraceWriter *writer = trace_writer_create(file);
    Model *model = NULL;
    Error error;
    off_t copied = 0;

    for (int64_t number = 0; number < FRAMES; number++) {
        write_frame(writer, number);
        off_t size = lseek(file, 0, SEEK_CUR);
        bool has_digest = size - copied > 1000;
        while (copied < size) {
            assert_true(copy_file_range(file, &copied, copy, NULL, 700, 0) > 0);
            if (model && has_digest && model_refresh(model)) {
                check_events(model, (int64_t)trace_count_rows(model_trace(model), TABLE_EVENT));
            }
        }

        model = model ? model : model_open_descriptor(dup(copy), "copy", &error);
        if (has_digest || number % 100 == 0) {
            model_refresh(model);
            check_frames(model, number + 1);
        }
    }

    assert_true(trace_writer_close(writer, &error));
    model_close(model);
    close(copy);
    close(file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(totals_follow_a_growing_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
