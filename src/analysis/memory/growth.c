#include "analysis/memory/growth.h"

#include "base/clock.h"
#include "model/cursor.h"
#include "trace/segments.h"

#include <math.h>

// A run without enough frames can be judged if it lasts this long, or makes this many calls.
#define SHORTEST_COURSE SECOND

enum {
    FEWEST_CALLS = 16,
    FEWEST_FRAMES = 8,
    FEWEST_MEMBERS = 3,
    TIME_STEPS = 32 * TREND_WINDOWS,
};

// Teardown is the destruction that follows the last creation, in the last fifth of the time. What
// is freed before that was given back by a program that went on working.
static int64_t before_teardown(Model *model, int64_t first_creation, int64_t last_creation) {
    int64_t last = last_creation;
    each_row (ResourceRow, resource, model) {
        last = larger(last, resource->end_ns);
    }

    int64_t earliest = larger(last_creation, last - (last - first_creation) / 5);
    each_row (ResourceRow, resource, model) {
        last = resource->end_ns > earliest ? smaller(last, resource->end_ns - 1) : last;
    }
    return last;
}

// Or `last`, if that is later. Counts submissions only until there are enough, so that from a long
// run it reads just the end.
static int64_t last_submission(Model *model, int64_t last, int64_t *calls) {
    Text submit = model_find_text(model, "submit");
    Scan scan = {.columns = COLUMN_BIT(CallRow, start_ns) | COLUMN_BIT(CallRow, kind)};
    Segments segments = trace_segments(model_trace(model), TABLE_CALL);

    for (size_t index = segments.count; index-- > 0;) {
        scan.segment = &segments.items[index];
        scan.times = *calls < FEWEST_CALLS ? (Range){0} : range_of(last, INT64_MAX);
        each_scanned (CallRow, call, model, &scan) {
            if (call->kind == submit) {
                last = larger(last, call->start_ns);
                ++*calls;
            }
        }
    }
    return last;
}

// From the first creation to the last sign of work: a creation, a call, or the start of teardown.
static Range working_time(const LifeGroups *groups, int64_t *calls) {
    Model *model = groups->scope->model;
    int64_t first = INT64_MAX;
    int64_t last = 0;
    each_row (ResourceRow, resource, model) {
        first = smaller(first, resource->start_ns);
        last = larger(last, resource->start_ns);
    }
    each_row (AllocationRow, allocation, model) {
        first = smaller(first, allocation->start_ns);
        last = larger(last, allocation->start_ns);
    }

    first = smaller(larger(first, 0), last);
    last = before_teardown(model, first, last);
    return range_of(first, last_submission(model, last, calls));
}

static void step_by_time(Course *course, const LifeGroups *groups, Range times) {
    int64_t calls = 0;
    Range work = working_time(groups, &calls);
    int64_t first = times.limited ? larger(work.first, times.first) : work.first;
    int64_t length =
        larger((times.limited ? smaller(work.last, times.last) : work.last) - first, 0);

    // Where the user or the frames show a stretch to be short, its calls do not make up for that.
    bool has_frames = groups->scope->frames.count > 1;
    course->long_enough = length >= SHORTEST_COURSE || (calls >= FEWEST_CALLS && !has_frames &&
                                                        length >= (work.last - work.first) / 2);
    course->step_ends.count = 0;
    for (int64_t step = 0; step <= TIME_STEPS; step++) {
        array_add(&course->step_ends,
                  first + length / TIME_STEPS * step + length % TIME_STEPS * step / TIME_STEPS);
    }
}

Course course_of(const LifeGroups *groups, Range times) {
    Course course = {0};
    int64_t previous = 0;
    array_each (frame, &groups->scope->frames) {
        previous = larger(previous, frame_end_time(*frame));
        if (range_holds(times, previous)) {
            array_add(&course.step_ends, previous);
        }
    }

    course.by_frames = course.long_enough = course.step_ends.count > FEWEST_FRAMES;
    if (!course.by_frames) {
        step_by_time(&course, groups, times);
    }
    course.long_enough &= has_memory_records(groups->scope->model);
    return course;
}

void course_free(Course *course) {
    array_free(&course->step_ends);
}

// The first step that ends at or after a time. `hint` is an earlier answer, and often this one too.
static int64_t step_of(const Course *course, int64_t time_ns, int64_t hint) {
    const int64_t *ends = course->step_ends.items;
    int64_t low = 0;
    int64_t high = (int64_t)course->step_ends.count;
    if (hint > 0 && hint < high && ends[hint - 1] < time_ns && time_ns <= ends[hint]) {
        return hint;
    }

    while (low < high) {
        int64_t middle = low + (high - low) / 2;
        if (ends[middle] < time_ns) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

// One group's members, on a time axis of steps.
typedef struct {
    Levels levels;
    Survivors survivors;
} Track;

static int64_t step_count(const Course *course) {
    return (int64_t)course->step_ends.count - 1;
}

static Track *lay_tracks(const LifeGroups *groups, const Course *course) {
    Track *tracks = allocate(groups->all.count, sizeof *tracks);
    int64_t steps = step_count(course);
    int64_t born = 0;
    int64_t died = 0;

    for (Member member = {0}; next_member(groups, &member);) {
        if (groups->all.items[member.group].count < FEWEST_MEMBERS) {
            continue;
        }
        const Life *life = &member.life;
        bool survives = life->end_ns == MISSING || life->end_ns > *array_last(&course->step_ends);
        born = step_of(course, life->start_ns, born);
        died = survives ? died : step_of(course, life->end_ns, died);

        Track *track = &tracks[member.group];
        levels_add(&track->levels, born, survives ? MISSING : died, life->size);
        if (survives && born > 0 && born <= steps) {
            track->survivors.from_window[(born * TREND_WINDOWS - 1) / steps] = true;
        }
    }
    return tracks;
}

typedef struct {
    int64_t edges[TREND_WINDOWS + 1]; // as steps
    Floor count;
    Floor bytes;
} Evidence;

static Evidence gather_evidence(Levels *levels, const Course *course) {
    Evidence evidence;
    for (int edge = 0; edge <= TREND_WINDOWS; edge++) {
        evidence.edges[edge] = step_count(course) * edge / TREND_WINDOWS;
    }

    Level samples[TREND_WINDOWS + 1];
    Swing counts[TREND_WINDOWS + 1];
    Swing bytes[TREND_WINDOWS + 1];
    levels_sample(levels, evidence.edges, TREND_WINDOWS + 1, samples);
    for (int edge = 0; edge <= TREND_WINDOWS; edge++) {
        counts[edge] = samples[edge].count;
        bytes[edge] = samples[edge].bytes;
    }

    evidence.count = floor_of(counts);
    evidence.bytes = floor_of(bytes);
    return evidence;
}

static Growth growth_of(Track *track, const Course *course) {
    Evidence evidence = gather_evidence(&track->levels, course);
    Trend by_count = trend_of(&evidence.count, FLOOR_OF_COUNT, &track->survivors);
    Trend by_bytes = trend_of(&evidence.bytes, FLOOR_OF_BYTES, &track->survivors);
    Trend trend = is_growing(by_count) || !is_growing(by_bytes) ? by_count : by_bytes;
    if (!is_growing(trend)) {
        return (Growth){.kind = trend.kind};
    }

    int64_t first = evidence.edges[trend.first];
    int64_t last = evidence.edges[trend.last];
    double frames = course->by_frames ? (double)(last - first) : NAN;
    double seconds =
        (double)(course->step_ends.items[last] - course->step_ends.items[first]) / (double)SECOND;
    double bytes = evidence.bytes.at[TREND_WINDOWS]
                       ? (double)(evidence.bytes.at[trend.last] - evidence.bytes.at[trend.first])
                       : NAN;
    return (Growth){
        .kind = trend.kind,
        .bytes_per_frame = bytes / frames,
        .bytes_per_second = bytes / seconds,
        .count_per_frame =
            (double)(evidence.count.at[trend.last] - evidence.count.at[trend.first]) / frames,
    };
}

Growth *measure_growth(const LifeGroups *groups, const Course *course) {
    Growth *growths = allocate(groups->all.count, sizeof *growths);
    if (!course->long_enough) {
        return growths;
    }

    Track *tracks = lay_tracks(groups, course);
    for (size_t group = 0; group < groups->all.count; group++) {
        if (tracks[group].levels.births.count) {
            growths[group] = growth_of(&tracks[group], course);
        }
        levels_free(&tracks[group].levels);
    }
    free(tracks);
    return growths;
}
