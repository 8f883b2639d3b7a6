// The HUD's figures, from rows of known times.
#include "base/clock.h"
#include "record/hud/watch.h"
#include "support/unit.h"

#include <malloc.h>
#include <math.h>

enum {
    PRESENT = 1,
    SHADOWS,
    LIGHTING,
    PASS,
    MEMORY,
    BUDGET,
    BYTES
};

static const char *texts[] = {"present",    "shadows",       "lighting", "pass",
                              "gpu_memory", "memory_budget", "bytes"};
static Recording recording;
static Watch watch;
static int64_t now_ns;
static Id last_id;

static int begin(__attribute__((unused)) void **state) {
    for (size_t index = 0; index < COUNT_OF(texts); index++) {
        lexicon_add_copy(&recording.lexicon, (Text)index + 1, texts[index], strlen(texts[index]));
    }

    watch = (Watch){0};
    now_ns = 0;
    watch_start(&watch, &recording, 4 * SECOND, now_ns);
    return 0;
}

static int end(__attribute__((unused)) void **state) {
    watch_free(&watch);
    lexicon_free(&recording.lexicon);
    return 0;
}

#define see(...) watch_row(&watch, TABLE_OF_ROW(__VA_ARGS__), __VA_ARGS__)

// In milliseconds.
typedef struct {
    int length;
    int blocked;  // at the end, in the present
    int shadows;  // from the start, on one queue
    int lighting; // and on another
} Frame;

static void add_work(Id frame, Id queue, Text label, int milliseconds) {
    EventRow submit = {.id = ++last_id, .queue = queue, .frame = frame, .kind = EVENT_SUBMIT};
    submit.start_ns = now_ns;
    submit.duration_ns = milliseconds * MILLISECOND;
    see(&submit);

    EventRow pass = submit;
    pass.parent = submit.id;
    pass.kind = EVENT_PASS;
    pass.name = PASS;
    pass.label = label;
    see(&pass);
}

static void play(Frame frame, int count) {
    static int64_t number;
    for (int index = 0; index < count; index++) {
        Id id = ++last_id;
        add_work(id, 1, SHADOWS, frame.shadows);
        add_work(id, 2, LIGHTING, frame.lighting);

        int64_t length = frame.length * MILLISECOND;
        int64_t blocked = frame.blocked * MILLISECOND;
        see(&(CallRow){.thread = 1,
                       .kind = PRESENT,
                       .start_ns = now_ns + length - blocked,
                       .duration_ns = blocked});
        see(&(FrameRow){.id = id,
                        .surface = 1,
                        .number = ++number,
                        .thread = 1,
                        .start_ns = now_ns,
                        .duration_ns = length});
        now_ns += length;
        watch_update(&watch, now_ns);
    }
}

static void assert_milliseconds(double duration_ns, double expected) {
    if (!(fabs(duration_ns / MILLISECOND - expected) <= 0.02 * expected)) {
        fail_msg("%f ns is not %f ms\n", duration_ns, expected);
    }
}

TEST(work_on_two_queues_counts_once_where_it_overlaps) {
    play((Frame){.length = 10, .blocked = 1, .shadows = 2, .lighting = 4}, 200);

    assert_milliseconds(watch.figures.frame_ns, 10);
    assert_milliseconds(watch.figures.gpu_ns, 4);
    assert_milliseconds(watch.figures.cpu_ns, 9);
    assert_in_range(watch.figures.gpu_percent, 39, 41);
    assert_in_range(series_at(&watch.figures.gpu_percents, 30), 35, 46);
}

TEST(the_limit_follows_the_program) {
    play((Frame){.length = 10, .blocked = 1, .lighting = 4}, 150);
    assert_string_equal(watch.figures.limit, "CPU");
    play((Frame){.length = 20, .blocked = 15, .lighting = 19}, 75);
    assert_string_equal(watch.figures.limit, "GPU");
    play((Frame){.length = 16, .blocked = 12, .lighting = 3}, 100);
    assert_string_equal(watch.figures.limit, "presentation");
}

TEST(the_time_before_the_first_frame_sets_no_limit) {
    const Frame heavy = {.length = 100, .blocked = 90, .lighting = 95};
    now_ns += SECOND;
    play(heavy, 1);
    assert_milliseconds(watch.figures.frame_ns, 100);
    assert_true(isnan(watch.figures.gpu_ns) && !watch.figures.limit);

    play(heavy, 5);
    assert_milliseconds(watch.figures.gpu_ns, 95);
    assert_string_equal(watch.figures.limit, "GPU");
}

TEST(frames_that_take_seconds_have_a_limit_too) {
    for (int frame = 0; frame < 3; frame++) {
        watch_update(&watch, now_ns + 2 * SECOND);
        play((Frame){.length = 3000, .blocked = 2900, .lighting = 2950}, 1);
    }
    assert_non_null(watch.figures.limit);
}

TEST(passes_are_ranked_by_their_time_in_a_frame) {
    play((Frame){.length = 90, .shadows = 7, .lighting = 30}, 20);

    assert_int_equal(watch.figures.pass_count, 2);
    assert_string_equal(watch.figures.passes[0].name, "lighting · pass");
    assert_milliseconds(watch.figures.passes[0].gpu_ns, 30);
    assert_milliseconds(watch.figures.passes[1].gpu_ns, 7);
}

TEST(a_hitch_is_the_low_until_it_leaves_the_plot) {
    play((Frame){.length = 50}, 20);
    play((Frame){.length = 200}, 1);
    play((Frame){.length = 50}, 40);
    assert_milliseconds(watch.figures.slow_frame_ns, 200);
    assert_milliseconds(series_at(&watch.figures.frame_times, 33), 200);
    assert_milliseconds(watch.figures.frame_ns, 50);

    play((Frame){.length = 50}, 60);
    assert_milliseconds(watch.figures.slow_frame_ns, 50);
}

TEST(memory_is_that_of_the_fuller_device) {
    see(&(CounterRow){.device = 1, .name = MEMORY, .unit = BYTES, .value = 300});
    see(&(CounterRow){.device = 2, .name = MEMORY, .unit = BYTES, .value = 7});
    see(&(CounterRow){.device = 1, .name = BUDGET, .unit = BYTES, .value = 1000});
    play((Frame){.length = 10}, 100);

    assert_true(watch.figures.memory_bytes == 300 && watch.figures.budget_bytes == 1000);
    assert_true(series_at(&watch.figures.counters[0].series, watch.figures.last_column) == 300);
}

TEST(an_hour_of_work_without_a_frame_takes_no_more_room) {
    play((Frame){.length = 10, .lighting = 4}, 100);
    size_t early_heap = 0;
    for (int step = 1; step <= 3600 * 50; step++) {
        add_work(last_id, 1, SHADOWS, 5);
        now_ns += 20 * MILLISECOND;
        if (step % 5 == 0) {
            watch_update(&watch, now_ns);
        }
        early_heap = step == 500 ? mallinfo2().uordblks : early_heap;
    }

    assert_in_range(mallinfo2().uordblks, 0, early_heap + 4096);
    assert_true(isnan(watch.figures.frame_ns));
    assert_in_range(watch.figures.gpu_percent, 24, 26);
    play((Frame){.length = 10, .lighting = 4}, 100);
    assert_milliseconds(watch.figures.frame_ns, 10);
}

#define WATCH_TEST(name) cmocka_unit_test_setup_teardown(name, begin, end)

int main(void) {
    const struct CMUnitTest tests[] = {
        WATCH_TEST(work_on_two_queues_counts_once_where_it_overlaps),
        WATCH_TEST(the_limit_follows_the_program),
        WATCH_TEST(the_time_before_the_first_frame_sets_no_limit),
        WATCH_TEST(frames_that_take_seconds_have_a_limit_too),
        WATCH_TEST(passes_are_ranked_by_their_time_in_a_frame),
        WATCH_TEST(a_hitch_is_the_low_until_it_leaves_the_plot),
        WATCH_TEST(memory_is_that_of_the_fuller_device),
        WATCH_TEST(an_hour_of_work_without_a_frame_takes_no_more_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
