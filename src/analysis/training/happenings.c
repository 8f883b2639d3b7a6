#include "analysis/training/happenings.h"

#include "analysis/lookup.h"
#include "wire/training.h"

enum {
    // A smaller copy costs no more than the wait that goes with it.
    LEAST_PAGEABLE_BYTES = 64 << 10
};

typedef struct {
    Selection during;
    Happenings *happenings;
    Map pageable_calls;
    Map kernel_calls;
    Map submitters; // threads
    Map launchers;  // threads that submit kernels
} Survey;

static void add_holdup(Survey *survey, Holdup holdup, Span span) {
    for (; holdup < HOLDUP_COUNT; holdup++) {
        array_add(&survey->happenings->holdups[holdup].spans, span);
    }
}

static bool is_pageable_side(const Lookup *states, const EventRow *copy, const char *side) {
    const char *memory = state_value(states, copy->state, side);
    return memory && strcmp(memory, "pageable") == 0;
}

static void survey_events(Survey *survey) {
    Model *model = survey->during.model;
    Lookup states = lookup_by(model, StateRow, hash);
    Scan scan = selection_event_scan(&survey->during, ~KIND_BIT(EVENT_LABEL),
                                     OUTERMOST_BITS | EVENT_BIT(kind) | EVENT_BIT(call) |
                                         EVENT_BIT(frame) | EVENT_BIT(state) | EVENT_BIT(bytes));
    each_scanned (EventRow, event, model, &scan) {
        if (event->duration_ns == MISSING || !selection_has_event(&survey->during, event)) {
            continue;
        }

        Span span = span_of(event->start_ns, event->duration_ns);
        if (!event->parent) {
            array_add(&survey->happenings->works, (Work){span, event->call, event->frame, MISSING});
        }
        if (event->kind == EVENT_DISPATCH) {
            map_put(&survey->kernel_calls, (uint64_t)event->call, true);
        } else if (event->kind == EVENT_COPY && event->bytes >= LEAST_PAGEABLE_BYTES &&
                   (is_pageable_side(&states, event, "source") ||
                    is_pageable_side(&states, event, "target"))) {
            map_put(&survey->pageable_calls, (uint64_t)event->call, true);
            add_holdup(survey, HOLDUP_PAGEABLE, span);
        }
    }
    lookup_free(&states);
}

static Scan scan_of(const Survey *survey) {
    return (Scan){.times = survey->during.times};
}

// Leaves out the pageable copies, whose calls may not all be in the stretch.
static void date_works(Survey *survey, const Map *call_ends) {
    Happenings *happenings = survey->happenings;
    size_t kept = 0;
    array_each (work, &happenings->works) {
        int64_t end = (int64_t)map_get(call_ends, (uint64_t)work->call);
        work->submitted_ns = end ? end : MISSING;
        if (!map_get(&survey->pageable_calls, (uint64_t)work->call)) {
            happenings->works.items[kept++] = *work;
        }
    }
    happenings->works.count = kept;
}

// Where kernels are not listed, any submission may be one.
static void note_submitter(Survey *survey, const CallRow *call) {
    map_put(&survey->submitters, (uint64_t)call->thread, true);
    if (!survey->kernel_calls.count || map_get(&survey->kernel_calls, (uint64_t)call->id)) {
        map_put(&survey->launchers, (uint64_t)call->thread, true);
    }
}

static void survey_calls(Survey *survey) {
    Model *model = survey->during.model;
    Text submit = model_find_text(model, "submit");
    Text wait = model_find_text(model, "wait");
    Text compile = model_find_text(model, "compile");
    Array(CallRow) waits = {0};
    Map ends = {0};

    Scan scan = scan_of(survey);
    each_scanned (CallRow, call, model, &scan) {
        if (!selection_has_thread(&survey->during, call->thread)) {
            continue;
        }

        Span span = span_of(call->start_ns, call->duration_ns);
        map_put(&ends, (uint64_t)call->id, (uint64_t)span.end);
        if (map_get(&survey->pageable_calls, (uint64_t)call->id)) {
            add_holdup(survey, HOLDUP_PAGEABLE, span);
        } else if (call->kind == submit) {
            note_submitter(survey, call);
        } else if (call->kind == wait) {
            array_add(&waits, *call);
        } else if (call->kind == compile) {
            add_holdup(survey, HOLDUP_COMPILING, span);
        }
    }

    array_each (call, &waits) {
        if (map_get(&survey->launchers, (uint64_t)call->thread)) {
            array_add(&survey->happenings->waits,
                      (Wait){span_of(call->start_ns, call->duration_ns), call->id});
        }
    }
    date_works(survey, &ends);
    array_free(&waits);
    map_free(&ends);
}

// A thread that only fetches ahead is always waiting for data, and holds nothing up by that.
static void survey_zones(Survey *survey) {
    Model *model = survey->during.model;
    Text data = model_find_text(model, KIND_DATA);
    Text communication = model_find_text(model, KIND_COMMUNICATION);

    Scan scan = scan_of(survey);
    each_scanned (ZoneRow, zone, model, &scan) {
        Span span = span_of(zone->start_ns, zone->duration_ns);
        if (zone->kind == data && map_get(&survey->submitters, (uint64_t)zone->thread)) {
            add_holdup(survey, HOLDUP_DATA, span);
        } else if (zone->kind == communication &&
                   selection_has_thread(&survey->during, zone->thread)) {
            add_holdup(survey, HOLDUP_COMMUNICATION, span);
        }
    }
}

static int by_start(const void *left, const void *right) {
    return ORDER(((const Work *)left)->span.start, ((const Work *)right)->span.start);
}

static int by_end(const void *left, const void *right) {
    return ORDER(((const Wait *)left)->span.end, ((const Wait *)right)->span.end);
}

Happenings happenings_within(const Selection *selection, Span stretch) {
    Happenings happenings = {0};
    Survey survey = {
        .during = selection_during(selection, range_of(stretch.start, stretch.end)),
        .happenings = &happenings,
    };
    survey_events(&survey);
    survey_calls(&survey);
    survey_zones(&survey);

    array_sort(&happenings.works, by_start);
    array_sort(&happenings.waits, by_end);
    for (Holdup holdup = 0; holdup < HOLDUP_COUNT; holdup++) {
        coverage_finish(&happenings.holdups[holdup]);
    }

    map_free(&survey.pageable_calls);
    map_free(&survey.kernel_calls);
    map_free(&survey.submitters);
    map_free(&survey.launchers);
    return happenings;
}

void happenings_free(Happenings *happenings) {
    array_free(&happenings->works);
    array_free(&happenings->waits);
    for (Holdup holdup = 0; holdup < HOLDUP_COUNT; holdup++) {
        coverage_free(&happenings->holdups[holdup]);
    }
}
