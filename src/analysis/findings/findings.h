// What is worth a programmer's attention in a trace, in plain words and ranked by what it costs.
#pragma once

#include "analysis/bound.h"

typedef struct {
    const Selection *all; // the question's, before any frames were left out
    const Selection *steady;
    const Activity *activity; // of the steady frames
} Evidence;

// The `findings` table with at most `limit` rows, of which text shows only the headlines.
void add_finding_headlines(Report *report, Evidence evidence, int64_t limit);
