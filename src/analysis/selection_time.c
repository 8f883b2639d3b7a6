// How long a selection lasts, and for how much of that its GPU works.
#include "analysis/selection.h"

#include "analysis/run.h"
#include "model/work.h"

int64_t selection_time_covered(const Selection *selection, const Coverage *work) {
    Range times = selection->times;
    if (work->spans.count == 0) {
        return MISSING;
    }
    return times.limited ? coverage_within(work, span_made_sound((Span){times.first, times.last}))
                         : coverage_total(work);
}

int64_t selection_gpu_busy(const Selection *selection) {
    EventScope scope = selection_scope(selection);
    return selection->gpu_busy_ns ? selection->gpu_busy_ns : gpu_busy_time(&scope);
}

void selection_measure(Selection *selection) {
    selection->gpu_busy_ns = selection_gpu_busy(selection);
}

int64_t selection_gpu_busy_in_time(const Selection *selection) {
    if (!selection->times.limited) {
        return selection_gpu_busy(selection);
    }

    EventScope scope = selection_scope(selection);
    Coverage work = gpu_work(&scope);
    int64_t busy = selection_time_covered(selection, &work);
    coverage_free(&work);
    return busy;
}

Range selection_extent(const Selection *selection) {
    const Frames *frames = &selection->frames;
    if (frames->count == 0) {
        return selection->times;
    }
    return range_of(frame_span(frames->items[0]).start, frame_span(*array_last(frames)).end);
}

static int64_t length_within_run(const Selection *selection) {
    Range times = selection->times;
    int64_t run = run_duration(selection->model);
    return times.limited ? larger(smaller(times.last, larger(run, 0)) - times.first, 0) : run;
}

int64_t selection_duration(const Selection *selection) {
    int64_t total = selection->frames.count ? 0 : length_within_run(selection);
    array_each (frame, &selection->frames) {
        total = add_clamped(total, larger((*frame)->duration_ns, 0));
    }
    return total;
}
