// Frame times, and the frames that stand out.
#pragma once

#include "analysis/bound.h"
#include "analysis/statistics.h"

// The selected frames' durations, sorted. The caller frees them.
Durations frame_durations(const Selection *selection);

// The median of the steady frames; MISSING if there are none.
int64_t typical_frame_time(const Selection *selection);

// A hitch takes more than twice the median, and at least 4 ms longer, so that someone could see it.
bool is_hitch(int64_t duration_ns, int64_t median_ns);

// The start-up is slow by nature, and a disturbed frame by Strobo's doing.
static inline bool frame_hitches(const FrameRow *frame, int64_t median_ns) {
    return is_steady(frame) && is_hitch(frame->duration_ns, median_ns);
}

// The `frame_time` and `limit` records, for a selection that has frames.
void add_frame_time(Report *report, const Selection *selection);
void add_limit(Report *report, const Selection *selection, const Activity *activity);

// Whether the selection has frames. If not, a note says how a program marks them.
bool check_for_frames(Report *report, const Selection *selection);
