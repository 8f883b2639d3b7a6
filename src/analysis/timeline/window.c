#include "analysis/timeline/window.h"

#include "analysis/run.h"

enum {
    DEFAULT_WIDTH = 40,
    MAX_WIDTH = 8192,
};

Span whole_run(Model *model) {
    int64_t end = larger(trace_health(model_trace(model)).end_ns, run_duration(model));
    return span_of(0, larger(end, 1));
}

bool window_make(Window *window, const Question *question) {
    int64_t from = 0;
    int64_t to = whole_run(question->model).end;
    int64_t width = DEFAULT_WIDTH;
    if (!argument_duration(question->arguments, "from", &from, question->error) ||
        !argument_duration(question->arguments, "to", &to, question->error) ||
        !argument_count(question->arguments, "width", &width, question->error)) {
        return false;
    }

    *window = (Window){span_of(from, to - from), larger(smaller(width, MAX_WIDTH), 1)};
    if (window->span.end <= window->span.start) {
        error_set_cause(question->error, "that stretch of time is empty.");
        return suggest(question->error, "Give a --from before --to, and before the trace's end.");
    }
    return true;
}
