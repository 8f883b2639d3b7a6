#include "analysis/refresh.h"

#include "analysis/bound.h"
#include "analysis/statistics.h"
#include "base/clock.h"

#include <math.h>

enum {
    FEWEST_FRAMES = 10,
    SLOWEST_HZ = 23,
    FASTEST_HZ = 365,
};

#define JITTER 0.15 // of a period
#define MOST 0.7

typedef struct {
    int64_t frames;
    int64_t periods;
    int64_t total_ns;
} Fit;

// Adds up the frames that last a whole number of periods.
static Fit fit(const Selection *selection, int64_t period_ns) {
    Fit sum = {0};
    array_each (frame, &selection->frames) {
        double periods = (double)(*frame)->duration_ns / (double)period_ns;
        if (periods > 0.5 && periods < FASTEST_HZ && fabs(periods - round(periods)) <= JITTER) {
            sum.frames++;
            sum.periods += lround(periods);
            sum.total_ns += (*frame)->duration_ns;
        }
    }
    return sum;
}

bool frames_follow(const Selection *selection, int64_t period_ns) {
    return (double)fit(selection, period_ns).frames >= MOST * (double)selection->frames.count;
}

static bool is_common_rate(int64_t period_ns) {
    static const double rates[] = {24,  30,  48,  50,  60,  72,  75,  85,  90,
                                   100, 120, 144, 165, 170, 180, 200, 240, 360};
    for (size_t index = 0; index < COUNT_OF(rates); index++) {
        if (fabs(rates[index] * (double)period_ns / SECOND - 1) < 0.005) {
            return true;
        }
    }
    return false;
}

// A program that is merely steady looks periodic too. So neither processor may be what limits the
// frames, and their rate must be one that displays have.
int64_t estimate_refresh_period(const Selection *selection) {
    if (selection->frames.count < FEWEST_FRAMES) {
        return MISSING;
    }

    Activity activity = activity_of(selection);
    Durations unhurried = {0};
    array_each (frame, &selection->frames) {
        Bound bound = budget_of(&activity, *frame).bound;
        if (bound == BOUND_BY_PRESENTATION || bound == BOUND_UNKNOWN) {
            array_add(&unhurried, (*frame)->duration_ns);
        }
    }
    activity_free(&activity);

    bool enough = unhurried.count * 4 >= selection->frames.count;
    durations_sort(&unhurried);
    int64_t period = percentile(&unhurried, 0.5);
    array_free(&unhurried);
    if (!enough || period < SECOND / FASTEST_HZ || period > SECOND / SLOWEST_HZ ||
        !frames_follow(selection, period)) {
        return MISSING;
    }

    Fit sum = fit(selection, period);
    period = sum.total_ns / larger(sum.periods, 1);
    return is_common_rate(period) ? period : MISSING;
}
