#include "analysis/training/gaps.h"

#include "analysis/overlap.h"
#include "analysis/training/steps.h"
#include "base/clock.h"

// The longest that a framework takes from one launch to the next, when it does nothing else.
#define LAUNCH_TIME (250 * MICROSECOND)

// A wait that begins no later than this after the GPU's last work was meant for that work.
#define WAIT_SLACK (20 * MICROSECOND)

enum {
    SAMPLED_STRETCHES = 8
};

const CauseWords cause_words[CAUSE_COUNT] = {
    [CAUSE_DATA] = {"data", "waiting for data",
                    "Load in more workers, further ahead, or make each sample cheaper to prepare."},
    [CAUSE_COMMUNICATION] = {"communication", "waiting for other processes",
                             "The ranks view says whether one of them is late."},
    [CAUSE_PAGEABLE] = {"pageable_copies", "copying pageable memory",
                        "Pin that memory and copy it without blocking, on a queue of its own."},
    [CAUSE_COMPILING] = {"compiling", "loading or compiling code", NULL},
    [CAUSE_SYNCHRONISATION] = {"synchronisation", "after a synchronisation",
                               "Keep values on the GPU, and read them back together or less often. "
                               "The operators view says which operators wait."},
    [CAUSE_LAUNCHES] = {"launches", "between launches that come too slowly",
                        "Launch fewer and larger kernels: fuse them, replay them as a graph, or "
                        "raise the batch size."},
    [CAUSE_QUEUED] = {"queued", "with work submitted but not started", NULL},
    [CAUSE_OTHER] = {"other", "while the CPU does something else", NULL},
};

typedef struct {
    Idleness *idleness;
    size_t most_gaps;
    Happenings happenings;
    size_t next_wait;
} Sweep;

// The longest of those that emptied the queue. Gaps must come in order.
static const Wait *wait_before(Sweep *sweep, Span gap) {
    const Wait *longest = NULL;
    for (; sweep->next_wait < sweep->happenings.waits.count; sweep->next_wait++) {
        const Wait *wait = &sweep->happenings.waits.items[sweep->next_wait];
        if (wait->span.end > gap.end) {
            break;
        }
        if (wait->span.end >= gap.start && wait->span.start <= gap.start + WAIT_SLACK &&
            (!longest || span_length(wait->span) > span_length(longest->span))) {
            longest = wait;
        }
    }
    return longest;
}

// Without its wait, the CPU would have been ahead by no more than the time that it waited.
static void divide(const Happenings *happenings, Span gap, const Wait *wait, int64_t *parts) {
    int64_t explained = 0;
    for (Holdup holdup = 0; holdup < HOLDUP_COUNT; holdup++) {
        parts[holdup] = coverage_within(&happenings->holdups[holdup], gap) - explained;
        explained += parts[holdup];
    }

    int64_t rest = span_length(gap) - explained;
    if (wait) {
        parts[CAUSE_SYNCHRONISATION] = smaller(rest, larger(span_length(wait->span), LAUNCH_TIME));
        parts[CAUSE_OTHER] = rest - parts[CAUSE_SYNCHRONISATION];
    } else {
        parts[rest <= LAUNCH_TIME ? CAUSE_LAUNCHES : CAUSE_OTHER] = rest;
    }
}

static void keep_if_long(Sweep *sweep, Gap gap) {
    Idleness *idleness = sweep->idleness;
    array_add(&idleness->longest, gap);

    Gap *place = array_last(&idleness->longest);
    for (; place > idleness->longest.items && span_length(place[-1].span) < span_length(gap.span);
         place--) {
        *place = place[-1];
    }
    *place = gap;
    idleness->longest.count -= idleness->longest.count > sweep->most_gaps;
}

// `next` is NULL for a gap that outlasts the stretch.
static void explain(Sweep *sweep, Span span, const Work *next) {
    int64_t parts[CAUSE_COUNT] = {0};
    const Wait *wait = wait_before(sweep, span);
    if (next && next->call && next->submitted_ns <= span.start) {
        parts[CAUSE_QUEUED] = span_length(span);
    } else {
        divide(&sweep->happenings, span, wait, parts);
    }

    Gap gap = {.span = span, .frame = next ? next->frame : 0, .call = next ? next->call : 0};
    for (Cause cause = 0; cause < CAUSE_COUNT; cause++) {
        sweep->idleness->causes[cause].time_ns += parts[cause];
        gap.cause = parts[cause] > parts[gap.cause] ? cause : gap.cause;
    }
    gap.call = wait && gap.cause == CAUSE_SYNCHRONISATION ? wait->call : gap.call;

    CauseTotal *total = &sweep->idleness->causes[gap.cause];
    total->count++;
    total->longest = span_length(span) > span_length(total->longest.span) ? gap : total->longest;
    sweep->idleness->idle_ns += span_length(span);
    keep_if_long(sweep, gap);
}

static void explain_counted_parts(Sweep *sweep, const Spans *counted, Span gap, const Work *next) {
    for (size_t index = first_span_after(counted, gap.start);
         gap.start < gap.end && index < counted->count && counted->items[index].start < gap.end;
         index++) {
        explain(sweep, span_within(gap, counted->items[index]), next);
    }
}

static void examine(Sweep *sweep, const Selection *selection, const Coverage *counted,
                    Span stretch) {
    sweep->happenings = happenings_within(selection, stretch);
    sweep->next_wait = 0;
    sweep->idleness->examined_ns += coverage_within(counted, stretch);

    int64_t reached = stretch.start;
    array_each (work, &sweep->happenings.works) {
        Span gap = {reached, smaller(work->span.start, stretch.end)};
        explain_counted_parts(sweep, &counted->spans, gap, work);
        reached = larger(reached, work->span.end);
    }
    explain_counted_parts(sweep, &counted->spans, (Span){reached, stretch.end}, NULL);
    happenings_free(&sweep->happenings);
}

// How much of the time can be read, if events are spread evenly over the trace and its processes.
static double affordable_share(const Selection *selection, Span all, int64_t most_events) {
    const Trace *trace = model_trace(selection->model);
    double part = (double)span_length(all) / (double)larger(trace_health(trace).end_ns, 1);
    double events = (double)trace_count_rows(trace, TABLE_EVENT);
    bool is_chosen =
        selection->times.limited ||
        (selection->surface && selection->frames.count < selection->surface->frames.count / 2);
    events *= is_chosen && part < 1 ? part : 1;
    return events > (double)most_events ? (double)most_events / events : 1;
}

Idleness idleness_of(const Selection *selection, int64_t most_events, size_t most_gaps) {
    Coverage counted = time_of_work(selection);
    Idleness idleness = {.whole_ns = coverage_total(&counted)};
    Sweep sweep = {.idleness = &idleness, .most_gaps = most_gaps};

    if (idleness.whole_ns) {
        Span all = {counted.spans.items[0].start, array_last(&counted.spans)->end};
        double share = affordable_share(selection, all, most_events);
        int64_t count = share < 1 ? SAMPLED_STRETCHES : 1;
        int64_t step = span_length(all) / count;
        int64_t length = share < 1 ? (int64_t)((double)step * share) : step;
        for (int64_t index = 0; index < count; index++) {
            int64_t start = all.start + index * step + (step - length) / 2;
            examine(&sweep, selection, &counted, (Span){start, start + length});
        }
    }
    coverage_free(&counted);
    return idleness;
}

int64_t scaled_to_whole(const Idleness *idleness, int64_t examined) {
    if (idleness->examined_ns == idleness->whole_ns || !idleness->examined_ns) {
        return examined;
    }
    double scaled = (double)examined / (double)idleness->examined_ns * (double)idleness->whole_ns;
    return scaled < (double)INT64_MAX ? (int64_t)scaled : INT64_MAX;
}
