// Stretches of time, and how much a set of them covers. Safe from any thread.
#pragma once

#include "base/span.h"
#include "trace/digest/bursts.h"

// Sorts the spans and joins those that touch, in place. Returns how many are left.
size_t merge_spans(Span *spans, size_t count);

// The time that a set of spans covers, overlaps counted once. Reorders and overwrites `spans`.
int64_t busy_time(Span *spans, size_t count);

// A set of spans that is asked many times what it covers. Zero is empty.
typedef struct {
    Spans spans;
    int64_t *covered_before; // for each span, and for the end

    // For each cell of time from the first span's start, how many spans start before it.
    uint32_t *started_before;
    int cell_shift;

    // Some spans have gaps, which a question about a part of one takes to be evenly spread.
    bool porous;
} Coverage;

// Due after the last span has been added, and before the first question.
void coverage_finish(Coverage *coverage);

// A finished one, of bursts that are in order and apart.
Coverage coverage_of_bursts(const Bursts *bursts);

// How many spans start before the time.
size_t coverage_started_before(const Coverage *coverage, int64_t time);

int64_t coverage_total(const Coverage *coverage);
int64_t coverage_within(const Coverage *coverage, Span window);
void coverage_free(Coverage *coverage);
