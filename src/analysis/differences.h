// What one frame spent more time on than the ordinary frames around it.
//
// Work is counted where it ran, not where it was submitted: with frames in flight, slow GPU work
// holds up a later frame than its own.
#pragma once

#include "analysis/selection.h"

// The `compared` record and `differences`; both are empty if `frame` is NULL, which else
// points into the selection's frames. `typical_ns` is the median frame's time.
void add_differences(Report *report, const Selection *selection, const FrameRow *const *frame,
                     int64_t typical_ns);
