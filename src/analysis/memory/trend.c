#include "analysis/memory/trend.h"

#include "base/range.h"

enum {
    END = TREND_WINDOWS,
    HALF = END / 2,
    QUARTER = END / 4,
    EIGHTH = END / 8,
    CREEPING_STEPS = 4,
};

Floor floor_of(const Swing *swings) {
    Floor floor = {0};
    floor.at[END] = swings[END].last;
    for (int edge = END - 1; edge >= 0; edge--) {
        floor.at[edge] = smaller(floor.at[edge + 1], swings[edge + 1].least);
    }

    for (int edge = 0; edge <= END; edge++) {
        floor.deepest_fall = larger(floor.deepest_fall, swings[edge].most - floor.at[edge]);
        floor.early_peak = larger(floor.early_peak, edge <= HALF ? swings[edge].most : 0);
    }
    return floor;
}

static int64_t rise(const Floor *floor, int first, int windows) {
    return floor->at[first + windows] - floor->at[first];
}

// Whether the floor has now been still for much longer than it ever was between two rises.
static bool has_stopped(const Floor *floor) {
    int longest_pause = 0;
    int pause = 0;
    for (int edge = 0; edge < END; edge++) {
        bool rises = rise(floor, edge, 1) > 0;
        longest_pause = rises && pause > longest_pause && pause < edge ? pause : longest_pause;
        pause = rises ? 0 : pause + 1;
    }
    return pause > 2 * longest_pause + 1;
}

static bool any_survives(const Survivors *survivors, int first, int windows) {
    for (int window = first; window < first + windows; window++) {
        if (survivors->from_window[window]) {
            return true;
        }
    }
    return false;
}

static bool creeps_up(const Floor *floor, int first, int windows) {
    int steps = 0;
    for (int window = first; window < first + windows; window++) {
        steps += rise(floor, window, 1) > 0;
    }
    return steps >= CREEPING_STEPS;
}

// Whether a stretch before the last adds more than a tooth of the saw would.
static bool outgrows_teeth(const Floor *floor, const Survivors *survivors, int first, int windows) {
    return rise(floor, first, windows) > floor->deepest_fall ||
           any_survives(survivors, first, windows) || creeps_up(floor, first, windows);
}

// Whether it rises in each of the last three stretches of that length, and at no less than half the
// pace in the last as in the first. A cache that fills at random slows down more than that.
static bool keeps_rising(const Floor *floor, const Survivors *survivors, int windows) {
    int64_t early = rise(floor, END - 3 * windows, windows);
    int64_t middle = rise(floor, END - 2 * windows, windows);
    int64_t late = rise(floor, END - windows, windows);

    // With a tooth before it and one after, a single load makes three rises too. The last tooth
    // creeps up and survives as a leak does, so there only the height tells.
    int beyond_teeth = outgrows_teeth(floor, survivors, END - 3 * windows, windows) +
                       outgrows_teeth(floor, survivors, END - 2 * windows, windows) +
                       (late > floor->deepest_fall);
    return early > 0 && middle > 0 && late > 0 && late >= early / 2 && beyond_teeth >= 2 &&
           !has_stopped(floor);
}

Trend trend_of(const Floor *floor, FloorUnit unit, const Survivors *survivors) {
    TrendKind growth = floor->deepest_fall ? TREND_SAWTOOTH : TREND_STEADY;

    // The chance movements of a busy pool would not leave objects from both middle quarters.
    bool old_survivors = unit == FLOOR_OF_COUNT && any_survives(survivors, QUARTER, QUARTER) &&
                         any_survives(survivors, HALF, QUARTER);

    // The last quarter holds the last tooth, and would overstate the rate.
    if (keeps_rising(floor, survivors, QUARTER) &&
        (old_survivors || rise(floor, QUARTER, HALF) > floor->deepest_fall)) {
        return (Trend){growth, QUARTER, END - QUARTER};
    }

    // A leak that sets in late must pass all that went before, as one long tooth would not.
    int onset = END - 3 * EIGHTH;
    if (keeps_rising(floor, survivors, EIGHTH) &&
        rise(floor, 0, QUARTER + EIGHTH) <= rise(floor, onset, EIGHTH) &&
        floor->at[END] - floor->early_peak > floor->deepest_fall) {
        return (Trend){growth, onset, END};
    }

    bool rose = rise(floor, 1, END - QUARTER) > floor->deepest_fall;
    return (Trend){.kind = rose ? TREND_LEVELLED : TREND_FLAT};
}
