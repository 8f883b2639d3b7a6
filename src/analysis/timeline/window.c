#include "analysis/timeline/window.h"

#include "analysis/run.h"
#include "analysis/selection.h"

enum {
    DEFAULT_WIDTH = 40,
    MAX_WIDTH = 8192,
};

Span whole_run(Model *model) {
    int64_t end = larger(trace_health(model_trace(model)).end_ns, run_duration(model));
    return span_of(0, larger(end, 1));
}

bool names_window(const Question *question) {
    return argument_text(question->arguments, "from") || argument_text(question->arguments, "to");
}

static bool time_of_frames(const Question *question, Range *times) {
    Selection selection;
    bool selected = selection_make_quietly(&selection, question);
    *times = selection_extent(&selection);
    selection_free(&selection);
    return selected;
}

// What --time, or else --frames, leaves of the run.
static bool find_usual_span(const Question *question, Span *span) {
    *span = whole_run(question->model);
    if (names_window(question)) {
        return true;
    }

    Range times = {0};
    bool by_frames =
        argument_text(question->arguments, "frames") && !argument_text(question->arguments, "time");
    bool found = by_frames ? time_of_frames(question, &times)
                           : argument_times(question->arguments, &times, question->error);
    if (found && times.limited) {
        *span = span_of(larger(times.first, 0), larger(times.last - larger(times.first, 0), 1));
    }
    return found;
}

bool window_make(Window *window, const Question *question) {
    Span span;
    int64_t width = DEFAULT_WIDTH;
    if (!find_usual_span(question, &span) ||
        !argument_duration(question->arguments, "from", &span.start, question->error) ||
        !argument_duration(question->arguments, "to", &span.end, question->error) ||
        !argument_count(question->arguments, "width", &width, question->error)) {
        return false;
    }

    *window = (Window){span_made_sound(span), larger(smaller(width, MAX_WIDTH), 1)};
    if (window->span.end <= window->span.start) {
        error_set_cause(question->error, "that stretch of time is empty.");
        return suggest(question->error, "Give a --from before --to, and before the trace's end.");
    }
    return true;
}
