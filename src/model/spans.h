// Stretches of time, and how much a set of them covers. Safe from any thread.
#pragma once

#include "base/array.h"

#include <stdint.h>

typedef struct {
    int64_t start;
    int64_t end;
} Span;

typedef Array(Span) Spans;

// Times beyond 2^60 ns, 36 years, are cut there, so that no sum of covered time can overflow.
Span span_of(int64_t start, int64_t duration);

// Sorts the spans and joins those that touch, in place. Returns how many are left.
size_t merge_spans(Span *spans, size_t count);

// The time that a set of spans covers, overlaps counted once. Reorders and overwrites `spans`.
int64_t busy_time(Span *spans, size_t count);

// A set of spans that is asked many times what it covers. Zero is empty.
typedef struct {
    Spans spans;
    int64_t *covered_before; // for each span
} Coverage;

// Due after the last span has been added, and before the first question.
void coverage_finish(Coverage *coverage);
int64_t coverage_within(const Coverage *coverage, Span window);
void coverage_free(Coverage *coverage);
