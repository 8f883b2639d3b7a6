// Frame times, and the frames that stand out.
#pragma once

#include "analysis/selection.h"
#include "analysis/statistics.h"

// The selected frames' durations, sorted. The caller frees them.
Durations frame_durations(const Selection *selection);

// A hitch takes more than twice the median, and at least 4 ms longer, so that someone could see it.
bool is_hitch(int64_t duration_ns, int64_t median_ns);

// The `frame_time` and `limit` records, for a selection that has frames.
void add_frame_time(Report *report, const Selection *selection);
void add_limit(Report *report, const Selection *selection);
