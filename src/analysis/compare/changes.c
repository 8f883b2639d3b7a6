// Noise is judged twice, within runs and between them, and the wider interval stands. Both are
// of the logarithm of the ratio of the sides.
#include "analysis/compare/changes.h"

#include "analysis/compare/scatter.h"

#include <math.h>

#define JOINT_TAIL 0.005
#define CEILING_TAIL 0.05

// About Student's t for the worst of six parts against the other five, at 1.5%. More parts would
// need less, but their scatter is trimmed harder.
#define SCATTERS_IN_MARGIN 5.6

enum {
    LEAST_TO_BORROW_FROM = 5
};

// A variance with its degrees of freedom, which are 0 if it is unknown.
typedef struct {
    double variance;
    int freedom;
} Noise;

// What all timed subjects have in common.
typedef struct {
    size_t count;
    double median_run_variance; // NaN if there is none
    double scatter;             // known only with one run a side
} Family;

static bool is_on_both_sides(const Subject *subject) {
    return subject->sides[BASE].count && subject->sides[NEW].count;
}

static double mean_of(const Measurements *runs) {
    double sum = 0;
    array_each (run, runs) {
        sum += run->estimate.mean;
    }
    return runs->count ? sum / (double)runs->count : NAN;
}

static double repeats_of(const Measurements *runs) {
    double sum = 0;
    array_each (run, runs) {
        sum += run->repeats;
    }
    return sum / (double)runs->count;
}

// With the degrees of freedom of Welch and Satterthwaite.
static Noise noise_within_runs(const Subject *subject) {
    double variance = 0;
    double spread = 0;
    for (const Measurements *runs = subject->sides; runs < subject->sides + SIDES; runs++) {
        double total = mean_of(runs) * (double)runs->count;
        array_each (run, runs) {
            if (!run->estimate.freedom) {
                return (Noise){0};
            }
            double part = run->estimate.variance / (total * total);
            variance += part;
            spread += part * part / run->estimate.freedom;
        }
    }
    return (Noise){variance, spread > 0 ? (int)fmax(variance * variance / spread, 1) : 1};
}

// Of one run's mean, pooled over both sides.
static Noise noise_between_runs(const Subject *subject) {
    double squares = 0;
    int freedom = 0;
    for (const Measurements *runs = subject->sides; runs < subject->sides + SIDES; runs++) {
        double mean = mean_of(runs);
        array_each (run, runs) {
            squares += pow(run->estimate.mean / mean - 1, 2);
        }
        freedom += (int)runs->count - 1;
    }
    return (Noise){freedom ? squares / freedom : 0, freedom};
}

static bool has_ratio(const Subject *subject) {
    return mean_of(&subject->sides[BASE]) > 0 && mean_of(&subject->sides[NEW]) > 0;
}

static Family survey(const Subjects *subjects) {
    Values variances = {0};
    array_each (subject, &subjects->list) {
        if (is_timed(subject) && has_ratio(subject)) {
            array_add(&variances, noise_between_runs(subject).variance);
        }
    }
    values_sort(&variances);

    bool many = variances.count >= LEAST_TO_BORROW_FROM;
    Family family = {variances.count, many ? variances.items[variances.count / 2] : NAN,
                     scatter_of_parts(subjects)};
    array_free(&variances);
    return family;
}

// How far the median of such variances lies below their mean, after Wilson and Hilferty.
static double median_share(int freedom) {
    return pow(1 - 2.0 / (9 * freedom), 3);
}

// A few runs say little about one subject's spread, so it borrows as much again from the others.
static Noise noise_of_run_means(const Subject *subject, const Family *family) {
    Noise noise = noise_between_runs(subject);
    if (noise.freedom && !isnan(family->median_run_variance)) {
        double typical = family->median_run_variance / median_share(noise.freedom);
        noise.variance = fmax(noise.variance, (noise.variance + typical) / 2);
        noise.freedom *= 2;
    }
    noise.variance *=
        1 / (double)subject->sides[BASE].count + 1 / (double)subject->sides[NEW].count;
    return noise;
}

// NaN for unknown noise, which fmax() passes over.
static double margin_of(Noise noise, double tail) {
    return noise.freedom ? student_quantile(tail, noise.freedom) * sqrt(noise.variance) : NAN;
}

// A run that is set against itself has the same noise on both sides, which cancels.
static bool is_one_run_twice(const Subject *subject) {
    const Measurements *sides = subject->sides;
    return sides[BASE].count == 1 && sides[NEW].count == 1 &&
           sides[BASE].items->estimate.mean == sides[NEW].items->estimate.mean &&
           sides[BASE].items->estimate.variance == sides[NEW].items->estimate.variance;
}

// Widens a margin by the scatter that the noise within runs does not explain.
static double with_scatter(double margin, Noise within, const Family *family) {
    return hypot(margin, SCATTERS_IN_MARGIN * sqrt(fmax(family->scatter - within.variance, 0)));
}

static Outcome outcome_of(double ratio, double margin, double wider_margin) {
    double distance = fabs(log(ratio));
    if (isnan(margin)) {
        return OUTCOME_UNKNOWN;
    }
    if (distance > wider_margin) {
        return ratio > 1 ? OUTCOME_MORE : OUTCOME_LESS;
    }
    if (distance > margin) {
        return ratio > 1 ? OUTCOME_MAYBE_MORE : OUTCOME_MAYBE_LESS;
    }
    return OUTCOME_SAME;
}

static void judge_time(Change *change, const Family *family) {
    Noise within = noise_within_runs(change->subject);
    Noise between = noise_of_run_means(change->subject, family);
    within.variance = is_one_run_twice(change->subject) ? 0 : within.variance;

    double ratio = 1 + change->share;
    double tail = JOINT_TAIL / (double)family->count;
    double margin = fmax(margin_of(within, tail), margin_of(between, tail));
    double wider_margin = with_scatter(margin, within, family);
    change->low = ratio / exp(wider_margin) - 1;
    change->high = ratio * exp(wider_margin) - 1;
    change->ceiling =
        ratio * exp(fmax(margin_of(within, CEILING_TAIL), margin_of(between, CEILING_TAIL))) - 1;
    change->outcome = outcome_of(ratio, margin, wider_margin);
}

static bool always_exceeds(const Measurements *upper, const Measurements *lower) {
    array_each (high, upper) {
        array_each (low, lower) {
            if (high->estimate.mean <= low->estimate.mean) {
                return false;
            }
        }
    }
    return true;
}

static Change find_change(const Subject *subject, const Family *family) {
    const Measurements *base = &subject->sides[BASE];
    const Measurements *new = &subject->sides[NEW];
    Change change = {subject, .means = {mean_of(base), mean_of(new)}, .low = NAN, .high = NAN,
                     .ceiling = NAN};
    change.share = change.means[NEW] / change.means[BASE] - 1;
    change.weight = base->count ? change.means[BASE] * repeats_of(base) : 0;

    if (!is_on_both_sides(subject)) {
        change.outcome = new->count ? OUTCOME_APPEARED : OUTCOME_VANISHED;
        change.effect = new->count ? change.means[NEW] * repeats_of(new) : -change.weight;
        return change;
    }

    change.effect = (change.means[NEW] - change.means[BASE]) * repeats_of(new);
    if (!is_timed(subject)) {
        change.outcome = always_exceeds(new, base)   ? OUTCOME_MORE
                         : always_exceeds(base, new) ? OUTCOME_LESS
                                                     : OUTCOME_SAME;
    } else if (has_ratio(subject)) {
        judge_time(&change, family);
    } else {
        change.outcome = change.effect == 0 ? OUTCOME_SAME : OUTCOME_UNKNOWN;
    }
    return change;
}

static int by_effect(const void *first, const void *second) {
    const Change *left = first;
    const Change *right = second;
    return fabs(left->effect) != fabs(right->effect)
               ? ORDER(fabs(right->effect), fabs(left->effect))
               : ORDER(left->subject, right->subject);
}

Changes find_changes(const Subjects *subjects) {
    Family family = survey(subjects);
    Changes changes = {0};
    array_each (subject, &subjects->list) {
        if (subject->sides[BASE].count || subject->sides[NEW].count) {
            array_add(&changes, find_change(subject, &family));
        }
    }
    array_sort(&changes, by_effect);
    return changes;
}
