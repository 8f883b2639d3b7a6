// The stretch of time that a view shows, and how finely: from --from, --to and --width.
#pragma once

#include "analysis/view.h"
#include "model/spans.h"
#include "trace/digest/pieces.h"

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

// Without --from and --to, it is the time of --time or of --frames, or else the whole run.
bool window_make(Window *window, const Question *question);

// Whether the question has --from or --to.
bool names_window(const Question *question);

// From 0 to the run's end; never empty.
Span whole_run(Model *model);

static inline Range times_of(Span span) {
    return range_of(span.start, span.end);
}
