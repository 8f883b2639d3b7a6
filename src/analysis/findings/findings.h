// What is worth a programmer's attention in a trace, in plain words and ranked by what it costs.
#pragma once

#include "analysis/selection.h"

// The `findings` table with at most `limit` rows, of which text shows only the headlines. The
// selection is the question's, before any frames were left out.
void add_finding_headlines(Report *report, const Selection *selection, int64_t limit);
