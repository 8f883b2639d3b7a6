// How fast a process's frames come. Fixed in size; zero is new. For the recorder's thread.
//
// Of several surfaces it follows the one that has come furthest, for as long as that presents.
#pragma once

#include "hud/figures.h"
#include "wire/schema.h"

enum {
    MAX_RECENT_FRAMES = 1 << 14
};

typedef struct {
    FrameRow latest;
    int64_t count; // since the last summary
    int64_t total_ns;

    uint64_t recent_count;
    struct {
        int64_t end_ns;
        int64_t duration_ns;
    } recent[MAX_RECENT_FRAMES]; // a ring
} Pace;

static inline int64_t pace_end(const Pace *pace) {
    return pace->latest.start_ns + pace->latest.duration_ns;
}

// Whether that is among the frames since the last summary.
static inline bool pace_has_first_frame(const Pace *pace) {
    return pace->count && (uint64_t)pace->count == pace->recent_count;
}

// Also plots it, in columns of that length.
void pace_add(Pace *pace, const FrameRow *frame, int64_t column_ns, Figures *figures);

// Gives the mean since the last summary, and the slowest 1% of what the plots span.
void pace_summarise(Pace *pace, int64_t column_ns, Figures *figures);
