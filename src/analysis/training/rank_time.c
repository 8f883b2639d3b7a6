#include "analysis/training/rank_time.h"

#include "analysis/overlap.h"
#include "analysis/training/happenings.h"
#include "analysis/training/job.h"
#include "analysis/training/steps.h"
#include "wire/training.h"

// Joining spans as they come keeps about one for each gap.
static void add_span(Coverage *coverage, Span span) {
    Span *last = coverage->spans.count ? array_last(&coverage->spans) : NULL;
    if (last && spans_meet(*last, span)) {
        *last = span_around(*last, span);
    } else {
        array_add(&coverage->spans, span);
    }
}

static void gather_kernels(const Selection *during, Coverage *compute, Coverage *communication) {
    Map communicating = communicating_pipelines(during->model);
    Scan scan = selection_event_scan(during, KIND_BIT(EVENT_DISPATCH),
                                     OUTERMOST_BITS | EVENT_BIT(pipeline));
    each_scanned (EventRow, event, during->model, &scan) {
        if (event->duration_ns != MISSING && selection_has_event(during, event)) {
            add_span(map_get(&communicating, (uint64_t)event->pipeline) ? communication : compute,
                     span_of(event->start_ns, event->duration_ns));
        }
    }
    map_free(&communicating);
}

static void gather_zones(const Selection *during, Coverage *communication) {
    Text kind = model_find_text(during->model, KIND_COMMUNICATION);
    if (kind < 0) {
        return;
    }

    each_scanned (ZoneRow, zone, during->model, &(Scan){.times = during->times}) {
        if (zone->kind == kind && selection_has_thread(during, zone->thread)) {
            add_span(communication, span_of(zone->start_ns, zone->duration_ns));
        }
    }
}

static void measure(RankTime *time, const Selection *selection, const Spans *counted) {
    Range times = range_of(counted->items[0].start, array_last(counted)->end);
    Selection during = selection_during(selection, times);
    Coverage compute = {0};
    Coverage communication = {0};
    gather_kernels(&during, &compute, &communication);
    gather_zones(&during, &communication);
    coverage_finish(&compute);
    coverage_finish(&communication);

    array_each (span, counted) {
        time->total.length_ns += span_length(*span);
        time->total.compute_ns += coverage_within(&compute, *span);
        time->total.communication_ns += coverage_within(&communication, *span);
        time->total.overlap_ns += covered_by_both(&communication, &compute, *span);
    }

    Spans steps = steps_of(selection);
    for (size_t index = 0; index < steps.count; index++) {
        array_add(&time->steps, (Step){selection->frames.items[index],
                                       coverage_within(&communication, steps.items[index])});
    }
    array_free(&steps);
    coverage_free(&compute);
    coverage_free(&communication);
}

RankTime rank_time_of(const Selection *selection) {
    RankTime time = {
        .process = model_find(selection->model, ProcessRow, selection->process),
        .rank = rank_of(selection->model, selection->process),
    };
    Coverage counted = time_of_work(selection);
    if (counted.spans.count) {
        measure(&time, selection, &counted.spans);
    }
    coverage_free(&counted);
    return time;
}
