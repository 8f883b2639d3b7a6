// When a selection's work was under way.
#pragma once

#include "analysis/selection.h"

// One span for each of its frames. A step lasts until its GPU work is done too, and the next starts
// there, since a CPU may run several steps ahead. The caller frees them.
Spans steps_of(const Selection *selection);

// Those together, or without frames the time from the first work to the last. The caller frees it.
Coverage time_of_work(const Selection *selection);
