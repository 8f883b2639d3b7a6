// A display's refresh period, estimated from frames that follow it.
#pragma once

#include "analysis/selection.h"

// MISSING unless most frames last a whole number of a usual display's periods.
int64_t estimate_refresh_period(const Selection *selection);

// Whether most frames last a whole number of such periods.
bool frames_follow(const Selection *selection, int64_t period_ns);
