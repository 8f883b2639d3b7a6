// The stretch of time that a view shows, and how finely: from --from, --to and --width.
#pragma once

#include "analysis/view.h"
#include "model/spans.h"

// clang-format off
#define WINDOW_OPTIONS                                                          \
    {.name = "from", .value = "TIME", .help = "start here, such as 2.5s"},      \
    {.name = "to", .value = "TIME", .help = "end here"}
#define WIDTH_OPTION {.name = "width", .value = "N", .help = "tell at most N moments apart"}
// clang-format on

typedef struct {
    Span span;     // never empty
    int64_t width; // in cells, from 1
} Window;

bool window_make(Window *window, const Question *question);

// From 0 to the run's end; never empty.
Span whole_run(Model *model);

// The exponent of the least power of two that divides `length_ns` into at most `cells`. Cells of
// such sizes nest, and stay in place while a window pans.
int cell_shift(int64_t length_ns, int64_t cells);

static inline bool spans_meet(Span left, Span right) {
    return left.start <= right.end && left.end >= right.start;
}

static inline Range times_of(Span span) {
    return range_of(span.start, span.end);
}
