// The gate's error rates, over seeded runs with the noise that real ones have: a slow start,
// neighbouring frames that are alike, clocks that drift, hitches, and runs that differ as a whole.
#include "support/unit.h"

#include "analysis/compare/compare.h"
#include "analysis/compare/estimate.h"
#include "trace/writer.h"

#include <math.h>
#include <stdio.h>
#include <sys/mman.h>

enum {
    FRAMES = 300,
    PASSES = 6,
    MOST_RUNS = 3,
};

// The sides of each kind that trials draw from. Under sanitizers, fewer reach the same code.
#ifdef __SANITIZE_ADDRESS__
#define POOL 12
#else
#define POOL 60
#endif

static const char *const pass_names[PASSES] = {"shadows", "geometry", "lighting",
                                               "sky",     "bloom",    "ui"};
static const double pass_times[PASSES] = {2e6, 4e6, 5e6, 1e6, 1.5e6, 0.4e6};

typedef struct {
    double run_noise; // of each pass's mean, from run to run
    double slowdown;
    int slow_pass;
} Recipe;

static unsigned short seed[3];

static double gaussian(void) {
    return sqrt(-2 * log(1 - erand48(seed))) * cos(2 * M_PI * erand48(seed));
}

// A step of a series with unit variance, which keeps a share of its last value.
static double wander(double *value, double kept) {
    return *value = kept * *value + sqrt(1 - kept * kept) * gaussian();
}

static void write_frames(TraceWriter *writer, Recipe recipe) {
    double clock = gaussian();
    double wobbles[PASSES];
    double means[PASSES];
    for (int pass = 0; pass < PASSES; pass++) {
        wobbles[pass] = gaussian();
        means[pass] = pass_times[pass] * exp(recipe.run_noise * gaussian()) *
                      (pass == recipe.slow_pass ? 1 + recipe.slowdown : 1);
    }

    Id id = 0;
    int64_t now = 0;
    for (int number = 0; number < FRAMES; number++) {
        FrameRow frame = {.id = ++id, .number = number, .start_ns = now, .gpu_busy_ns = MISSING};
        double pace = (1 + exp(-number / 6.0)) * exp(0.015 * wander(&clock, 0.95));

        for (int pass = 0; pass < PASSES; pass++) {
            double hitch = erand48(seed) < 0.01 ? 2 + 2 * erand48(seed) : 1;
            double time = means[pass] * pace * hitch * exp(0.04 * wander(&wobbles[pass], 0.6));
            trace_write(writer, &(EventRow){.id = ++id,
                                            .frame = frame.id,
                                            .kind = EVENT_PASS,
                                            .name = trace_text(writer, pass_names[pass]),
                                            .start_ns = now,
                                            .duration_ns = (int64_t)time});
            now += (int64_t)time;
        }
        frame.duration_ns = now - frame.start_ns;
        trace_write(writer, &frame);
    }
}

static Model *make_run(Recipe recipe) {
    Error error;
    int descriptor = memfd_create("run", 0);
    TraceWriter *writer = trace_writer_create(descriptor);
    write_frames(writer, recipe);
    assert_true(trace_writer_close(writer, &error));
    return model_open_descriptor(descriptor, "run", &error);
}

typedef struct {
    int trials;
    int verdicts[VERDICT_UNDECIDED + 1];
    int named; // failures that blame the slow pass
} Rates;

static void run_trial(Rates *rates, Side base, Side new, int slow_pass) {
    Arguments arguments = {&(Argument){"fail-above", "5%"}, .count = 1};
    Report report = {0};
    Verdict verdict;
    Error error;
    assert_true(compare_runs(&(Comparison){base, new, &arguments}, &report, &verdict, &error));

    const char *reason = table_row(report.tables.items[0], 0)[2].text;
    rates->trials++;
    rates->verdicts[verdict]++;
    rates->named += verdict == VERDICT_FAILED && strstr(reason, pass_names[slow_pass]);
    report_free(&report);
}

// Each new side meets five bases.
static Rates measure_rates(size_t runs, double run_noise, double slowdown) {
    memcpy(seed, (unsigned short[]){1, 2, 3}, sizeof seed);
    Model *bases[POOL * MOST_RUNS];
    for (size_t index = 0; index < POOL * runs; index++) {
        bases[index] = make_run((Recipe){.run_noise = run_noise});
    }

    Rates rates = {0};
    for (int side = 0; side < POOL; side++) {
        Model *news[MOST_RUNS];
        for (size_t index = 0; index < runs; index++) {
            news[index] = make_run((Recipe){run_noise, slowdown, side % PASSES});
        }
        for (int other = side; other < side + 5; other++) {
            Side base = {bases + other % POOL * runs, runs};
            run_trial(&rates, base, (Side){news, runs}, side % PASSES);
        }
        for (size_t index = 0; index < runs; index++) {
            model_close(news[index]);
        }
    }

    for (size_t index = 0; index < POOL * runs; index++) {
        model_close(bases[index]);
    }
    printf("of %d: %d passed, %d undecided, %d failed, %d named\n", rates.trials,
           rates.verdicts[VERDICT_PASSED], rates.verdicts[VERDICT_UNDECIDED],
           rates.verdicts[VERDICT_FAILED], rates.named);
    return rates;
}

TEST(unchanged_runs_raise_under_one_false_alarm_in_a_hundred_and_mostly_pass) {
    Rates rates = measure_rates(1, 0.005, 0);
    assert_true(rates.verdicts[VERDICT_FAILED] * 100 < rates.trials);
    assert_true(rates.verdicts[VERDICT_PASSED] * 100 >= rates.trials * 90);
}

TEST(a_pass_that_is_a_tenth_slower_is_named_95_times_in_a_hundred) {
    Rates rates = measure_rates(1, 0.005, 0.1);
    assert_true(rates.named * 100 >= rates.trials * 95);
}

TEST(several_runs_a_side_withstand_noise_between_runs) {
    Rates rates = measure_rates(3, 0.04, 0);
    assert_true(rates.verdicts[VERDICT_FAILED] * 100 < rates.trials);
}

TEST(single_runs_that_differ_all_over_are_undecided_and_seldom_fail) {
    Rates rates = measure_rates(1, 0.04, 0);
    assert_true(rates.verdicts[VERDICT_FAILED] * 100 < rates.trials * 5);
    assert_true(rates.verdicts[VERDICT_UNDECIDED] * 2 > rates.trials);
}

TEST(several_runs_a_side_still_name_a_slower_pass) {
    Rates rates = measure_rates(3, 0.005, 0.1);
    assert_true(rates.named * 100 >= rates.trials * 95);
}

TEST(quantiles_agree_with_the_printed_tables) {
    assert_float_equal(student_quantile(0.025, 1), 12.706, 0.001);
    assert_float_equal(student_quantile(0.005, 4), 4.604, 0.001);
    assert_float_equal(student_quantile(0.0005, 9), 4.781, 0.001);
    assert_float_equal(student_quantile(0.05, 120), 1.658, 0.001);
}

TEST(a_slow_start_does_not_count_and_rare_work_is_no_spike) {
    double warming[100];
    double rare[400] = {0};
    for (int index = 0; index < 100; index++) {
        warming[index] = index < 10 ? 50 : 9 + index % 2 * 2;
        rare[index / 10 * 40 + 39] = 80;
    }
    assert_float_equal(estimate_mean(warming, 100, false).mean, 10, 1e-6);
    assert_float_equal(estimate_mean(rare, 400, true).mean, 2, 1e-6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(unchanged_runs_raise_under_one_false_alarm_in_a_hundred_and_mostly_pass),
        cmocka_unit_test(a_pass_that_is_a_tenth_slower_is_named_95_times_in_a_hundred),
        cmocka_unit_test(several_runs_a_side_withstand_noise_between_runs),
        cmocka_unit_test(single_runs_that_differ_all_over_are_undecided_and_seldom_fail),
        cmocka_unit_test(several_runs_a_side_still_name_a_slower_pass),
        cmocka_unit_test(quantiles_agree_with_the_printed_tables),
        cmocka_unit_test(a_slow_start_does_not_count_and_rare_work_is_no_spike),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
