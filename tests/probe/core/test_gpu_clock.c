#include "support/unit.h"

#include "probe/core/gpu_clock.h"

static GpuClock anchored(double period_ns, uint64_t ticks, int64_t time_ns) {
    GpuClock clock = {.period_ns = period_ns};
    gpu_clock_anchor(&clock, ticks, time_ns);
    return clock;
}

TEST(a_huge_counter_loses_no_precision) {
    GpuClock clock = anchored(2.5, UINT64_C(1) << 62, 1000);
    assert_int_equal(gpu_clock_to_host(&clock, (UINT64_C(1) << 62) + 2, 64), 1005);
}

TEST(a_wrap_on_either_side_of_the_anchor_is_undone) {
    const uint64_t wrap = UINT64_C(1) << 36;
    GpuClock before = anchored(10, wrap - 3, 1000);
    GpuClock after = anchored(10, 4, 1000);

    assert_int_equal(gpu_clock_to_host(&before, 4, 36), 1070);
    assert_int_equal(gpu_clock_to_host(&after, wrap - 3, 36), 930);
}

// Where work of 100 ticks starts, which was submitted at 1000 and seen to be over at 2000.
static int64_t fitted_start(GpuClock clock) {
    ObservedWork work = {.first_ticks = 500,
                         .last_ticks = 600,
                         .valid_bits = 64,
                         .submitted_ns = 1000,
                         .seen_ns = 2000};
    gpu_clock_fit(&clock, &work);
    return gpu_clock_to_host(&clock, work.first_ticks, work.valid_bits);
}

TEST(work_is_moved_only_as_far_as_cause_and_effect_demand) {
    assert_int_equal(fitted_start(anchored(1, 500, 1400)), 1400);
    assert_int_equal(fitted_start(anchored(1, 500, 900)), 1000);
    assert_int_equal(fitted_start(anchored(1, 500, 1950)), 1900);
    assert_int_equal(fitted_start((GpuClock){.period_ns = 1}), 1000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_huge_counter_loses_no_precision),
        cmocka_unit_test(a_wrap_on_either_side_of_the_anchor_is_undone),
        cmocka_unit_test(work_is_moved_only_as_far_as_cause_and_effect_demand),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
