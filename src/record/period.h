// The stretch of a run whose timing a trace keeps. What defines objects and their lives is kept
// from the whole run, so that memory is complete.
#pragma once

#include "base/map.h"
#include "wire/schema.h"

typedef struct {
    int64_t start_ns;
    int64_t end_ns;
    Map early_calls; // for each process, the last call that came before the start
} Period;

// A duration of 0 has no end.
Period period_of(int64_t delay_ns, int64_t duration_ns);

// Whether the table's rows are about moments, and nothing later depends on them.
bool is_passing(TableId table);

// GPU work goes with the call that submitted it, so rows must come in the order of their writing.
bool period_keeps(Period *period, TableId table, const void *row);

void period_free(Period *period);
