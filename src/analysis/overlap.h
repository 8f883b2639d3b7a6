// Where stretches of time lie over each other. Safe from any thread.
#pragma once

#include "model/spans.h"

// Among spans that are in order and apart, the place of the first that ends after a time.
size_t first_span_after(const Spans *spans, int64_t time);

// The time in a window that both cover. Quickest with the sparser one first.
int64_t covered_by_both(const Coverage *sparse, const Coverage *dense, Span window);

// The time that at least two of the spans cover. Reorders them.
Coverage covered_twice(Spans *spans);
