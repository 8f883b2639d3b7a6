#include "analysis/compare/scatter.h"

#include <math.h>

#define LEAST_WEIGHT 0.02   // of all parts; small ones wander far more than the rest
#define SURELY_CHANGED 0.17 // from the median, in the logarithm
#define CLOSE_AGREEMENT 0.003

enum {
    LEAST_PARTS = 4,
    LEAST_FREEDOM = 3,
    PARTS_PER_CHANGE = 5,
};

static bool is_part(const Subject *subject, SubjectKind kind) {
    const Measurements *sides = subject->sides;
    return subject->kind == kind && sides[BASE].count == 1 && sides[NEW].count == 1 &&
           sides[BASE].items->estimate.mean > 0 && sides[NEW].items->estimate.mean > 0;
}

static double weight_of(const Subject *subject) {
    return subject->sides[BASE].items->estimate.mean * subject->sides[BASE].items->repeats;
}

static Values log_ratios(const Subjects *subjects, SubjectKind kind) {
    double total = 0;
    array_each (subject, &subjects->list) {
        total += is_part(subject, kind) ? weight_of(subject) : 0;
    }

    Values ratios = {0};
    array_each (subject, &subjects->list) {
        if (is_part(subject, kind) && weight_of(subject) >= LEAST_WEIGHT * total) {
            const Measurements *sides = subject->sides;
            array_add(&ratios,
                      log(sides[NEW].items->estimate.mean / sides[BASE].items->estimate.mean));
        }
    }
    values_sort(&ratios);
    return ratios;
}

// Of the `kept` sorted values that lie closest together.
static double least_variance(const Values *sorted, size_t kept) {
    double least = kept > 1 ? INFINITY : 0;
    for (size_t first = 0; kept > 1 && first + kept <= sorted->count; first++) {
        double sum = 0;
        double squares = 0;
        for (size_t index = first; index < first + kept; index++) {
            sum += sorted->items[index];
            squares += pow(sorted->items[index], 2);
        }
        least = fmin(least, squares - sum * sum / (double)kept);
    }
    return least / fmax((double)kept - 1, LEAST_FREEDOM);
}

static double scatter_of(const Values *sorted) {
    size_t count = sorted->count;

    // Chance does not make most parts agree so closely, so all the others have changed.
    size_t most = count / 2 + 1;
    double among_most = least_variance(sorted, most > LEAST_PARTS ? most : LEAST_PARTS);
    if (among_most < pow(CLOSE_AGREEMENT, 2)) {
        return among_most;
    }

    double median = (sorted->items[count / 2] + sorted->items[(count - 1) / 2]) / 2;
    size_t changed = 0;
    array_each (ratio, sorted) {
        changed += fabs(*ratio - median) > SURELY_CHANGED;
    }
    size_t suspects = count < PARTS_PER_CHANGE ? 1 : count / PARTS_PER_CHANGE;
    return least_variance(sorted, count - (changed > suspects ? changed : suspects));
}

// The kinds measure the same work over again, so only one serves. Labels nest, and cannot.
double scatter_of_parts(const Subjects *subjects) {
    double scatter = NAN;
    for (SubjectKind kind = SUBJECT_PASS; isnan(scatter) && kind < SUBJECT_LABEL; kind++) {
        Values ratios = log_ratios(subjects, kind);
        scatter = ratios.count >= LEAST_PARTS ? scatter_of(&ratios) : NAN;
        array_free(&ratios);
    }
    return scatter;
}
