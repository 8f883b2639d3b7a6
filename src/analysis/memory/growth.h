// Measures how groups grow over the working part of a run: after start-up and before teardown.
#pragma once

#include "analysis/memory/groups.h"
#include "analysis/memory/trend.h"

// The stretch that is judged, in steps: its frames where it has enough, or else equal times. Only
// the ends of steps count, so that what comes and goes within a frame is no part of a trend.
typedef struct {
    Array(int64_t) step_ends; // the first is the stretch's start
    bool by_frames;
    bool long_enough;
} Course;

// Within `times`, if that is limited.
Course course_of(const LifeGroups *groups, Range times);
void course_free(Course *course);

typedef struct {
    TrendKind kind;
    double bytes_per_frame; // these are NAN where they are unknown
    double bytes_per_second;
    double count_per_frame;
} Growth;

// One for each group, to be passed to free(). All are flat unless the course is long enough.
Growth *measure_growth(const LifeGroups *groups, const Course *course);
