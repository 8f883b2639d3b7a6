// How much work a stretch of the run held, and how fast it went.
#pragma once

#include "analysis/bound.h"

// The `frame_time` and `limit` records, or without frames the `work` record.
void add_pace(Report *report, const Selection *selection, const Activity *activity);
