#include "counters/own/amounts.h"

#include "base/clock.h"
#include "base/range.h"

// More than any one event has.
enum {
    MOST_WAITING = 256
};

static void add_to(Amount *amount, Span span, int64_t value) {
    amount->span = span_around(amount->span, span);
    amount->sum = add_clamped(amount->sum, value);
    amount->frame_count++;
    amount->has_grown = true;
}

void amounts_see_frame(Amounts *amounts, const FrameRow *frame) {
    if (frame->draws == MISSING || frame->start_ns == MISSING) {
        return;
    }

    Span span = span_of(frame->start_ns, frame->duration_ns);
    array_each (amount, &amounts->draws) {
        if (amount->owner == frame->process) {
            add_to(amount, span, frame->draws);
            return;
        }
    }
    array_add(&amounts->draws, (Amount){.owner = frame->process, .span = span});
    add_to(array_last(&amounts->draws), span, frame->draws);
}

void amounts_see_statistic(Amounts *amounts, const StatisticRow *statistic) {
    amounts->waiting.count %= MOST_WAITING;
    array_add(&amounts->waiting, *statistic);
}

// Each frame has sums of its own, so that its share is exact.
static Amount *sum_for(Amounts *amounts, const Amount *like) {
    for (size_t index = amounts->statistics.count; index-- > 0;) {
        Amount *amount = &amounts->statistics.items[index];
        if (amount->owner == like->owner && amount->name == like->name &&
            amount->frame == like->frame) {
            return amount;
        }
    }
    array_add(&amounts->statistics, *like);
    return array_last(&amounts->statistics);
}

void amounts_see_event(Amounts *amounts, const EventRow *event, const DeviceTally *device) {
    Amount like = {.owner = device->id,
                   .process = device->process,
                   .frame = event->frame,
                   .span = span_of(event->start_ns, event->duration_ns)};

    size_t kept = 0;
    array_each (statistic, &amounts->waiting) {
        like.name = statistic->name;
        if (statistic->event == event->id) {
            add_to(sum_for(amounts, &like), like.span, larger(statistic->value, 0));
        } else {
            amounts->waiting.items[kept++] = *statistic;
        }
    }
    amounts->waiting.count = kept;
}

static CounterRow row_over(Span span) {
    return (CounterRow){.time_ns = span.start, .duration_ns = larger(span.end - span.start, 1)};
}

static void write_statistic(const Amount *amount, const Occasion *occasion) {
    CounterRow row = row_over(amount->span);
    row.process = amount->process;
    row.device = amount->owner;
    row.name = amount->name;
    row.unit = trace_text(occasion->writer, "/s");
    row.value = (double)amount->sum * SECOND / (double)row.duration_ns;
    trace_write(occasion->writer, &row);
}

void amounts_write(Amounts *amounts, const Occasion *occasion, bool is_last) {
    array_each (amount, &amounts->draws) {
        CounterRow row = row_over(amount->span);
        row.process = amount->owner;
        row.value = (double)amount->sum / (double)amount->frame_count;
        write_own_counter(occasion, row, "draws", "per frame");
    }
    amounts->draws.count = 0;

    size_t kept = 0;
    array_each (amount, &amounts->statistics) {
        if (amount->has_grown && amount->frame && !is_last) {
            amount->has_grown = false;
            amounts->statistics.items[kept++] = *amount;
        } else {
            write_statistic(amount, occasion);
        }
    }
    amounts->statistics.count = kept;
}

void amounts_free(Amounts *amounts) {
    array_free(&amounts->draws);
    array_free(&amounts->statistics);
    array_free(&amounts->waiting);
}
