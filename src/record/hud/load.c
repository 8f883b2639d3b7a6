#include "record/hud/load.h"

#include "analysis/overlap.h"

#include <math.h>

enum {
    MAX_WAITING_SPANS = 1 << 16
};

static void add_waiting_span(Spans *spans, int64_t start, int64_t duration) {
    if (start != MISSING && duration >= 0 && spans->count < MAX_WAITING_SPANS) {
        array_add(spans, span_of(start, duration));
    }
}

void load_add_work(Load *load, const EventRow *submit) {
    add_waiting_span(&load->activity.gpu.spans, submit->start_ns, submit->duration_ns);
    if (submit->start_ns != MISSING) {
        load->gpu_end_ns =
            larger(load->gpu_end_ns, span_of(submit->start_ns, submit->duration_ns).end);
    }
}

void load_add_blocking_call(Load *load, const CallRow *call) {
    add_waiting_span(&load->activity.blocked.spans, call->start_ns, call->duration_ns);
    load->activity.has_calls = load->activity.presents = true;
}

// The last span stays, since a GPU without any is one that cannot be timed.
static void forget_before(Coverage *coverage, int64_t time_ns) {
    Spans *spans = &coverage->spans;
    size_t first = first_span_after(spans, time_ns);
    first -= first && first == spans->count;
    if (first) {
        spans->count -= first;
        memmove(spans->items, spans->items + first, spans->count * sizeof *spans->items);
    }
}

static void account(Load *load, Span window, int64_t column, Figures *figures) {
    FrameBudget budget = budget_within(&load->activity, window);
    double length = (double)span_length(window);
    if (budget.gpu_ns == MISSING) {
        return;
    }

    series_blend(&figures->gpu_percents, column, 100 * (double)budget.gpu_ns / length, length);
    load->length_ns += span_length(window);
    load->total.gpu_ns += budget.gpu_ns;
    load->total.cpu_ns += budget.cpu_ns == MISSING ? span_length(window) : budget.cpu_ns;
    load->total.presentation_ns += larger(budget.presentation_ns, 0);
}

void load_settle(Load *load, int64_t until_ns, int64_t column_ns, Figures *figures) {
    coverage_finish(&load->activity.gpu);
    coverage_finish(&load->activity.blocked);

    load->settled_ns = larger(load->settled_ns, until_ns - PLOT_COLUMNS * column_ns);
    while (load->settled_ns < until_ns) {
        int64_t column = load->settled_ns / column_ns;
        Span window = {load->settled_ns, smaller(until_ns, (column + 1) * column_ns)};
        account(load, window, column, figures);
        load->settled_ns = window.end;
    }

    forget_before(&load->activity.gpu, load->settled_ns);
    forget_before(&load->activity.blocked, load->settled_ns);
}

void load_summarise(Load *load, Figures *figures) {
    if (load->length_ns == 0) {
        return;
    }

    double length = (double)load->length_ns;
    figures->gpu_percent = 100 * (double)load->total.gpu_ns / length;
    figures->gpu_ns = figures->frame_ns * (double)load->total.gpu_ns / length;
    figures->cpu_ns = figures->frame_ns * (double)load->total.cpu_ns / length;
    figures->limit =
        isnan(figures->frame_ns) ? NULL : bound_name(bound_of(&load->total, load->length_ns));
    load_restart(load);
}

void load_restart(Load *load) {
    load->length_ns = 0;
    load->total = (FrameBudget){0};
}

void load_free(Load *load) {
    activity_free(&load->activity);
}
