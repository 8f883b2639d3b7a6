#include "model/burst_stream.h"

#include "model/cursor.h"
#include "model/loaded.h"

// Rather than have a porous burst.
enum {
    MOST_EVENTS_READ = 1 << 19,
    MOST_EVENTS_READ_QUICKLY = 100000,
};

#define NO_HORIZON ((Horizon){INT64_MAX, INT64_MAX})
#define OTHER_THAN_DRAWS (~KIND_BIT(EVENT_DRAW))

static Scan outermost_scan(const EventScope *scope) {
    return scope_scan(scope, OTHER_THAN_DRAWS,
                      COLUMN_BIT(EventRow, parent) | COLUMN_BIT(EventRow, start_ns) |
                          COLUMN_BIT(EventRow, duration_ns));
}

static void read_rows(const EventScope *scope, const Scan *scan, Bursts *bursts) {
    each_scanned (EventRow, event, scope->model, scan) {
        if (is_timed_and_outermost(event) && scope_has_event(scope, event)) {
            Burst burst = burst_of_event(event);
            if (range_meets(scope->times, burst.span.start, burst.span.end)) {
                array_add(bursts, burst);
            }
        }
    }
}

Bursts bursts_of_events(const EventScope *scope, Range times) {
    Scan scan = outermost_scan(scope);
    scan.times = times;
    Bursts bursts = {0};
    read_rows(scope, &scan, &bursts);
    return bursts;
}

static bool has_foreign_work(const EventScope *scope, Segment *segment) {
    Bytes shares = {0};
    bool found = false;
    if (scope->foreign_queues.count && scope_read_part(scope, segment, PART_SHARES, &shares)) {
        each_in_part (FrameShare, share, &shares) {
            found |= !scope_has_queue(scope, share->queue);
        }
    }
    array_free(&shares);
    return found;
}

// False if the digest does not do, and what it added is to be taken back.
static bool read_digest(BurstStream *stream, Segment *segment) {
    const EventScope *scope = stream->scope;
    if (!scope_read_part(scope, segment, PART_BURSTS, &stream->stored)) {
        return false;
    }

    bool porous = false;
    bool pooled = false;
    each_in_part (Burst, stored, &stream->stored) {
        Span span = span_made_sound(stored->span);
        Burst burst = {span, larger(smaller(stored->idle_ns, span.end - span.start), 0),
                       frames_resolve(scope->model, stored->frame), stored->queue};
        porous |= burst.idle_ns > 0;
        pooled |= !burst.queue;
        if (scope_has_frame(scope, burst.frame) && scope_has_queue(scope, burst.queue)) {
            array_add(&stream->bursts, burst);
        }
    }
    return !(porous && stream->exact) &&
           !(pooled && (stream->by_queue || has_foreign_work(scope, segment)));
}

// Frees them.
static void condense_and_keep(BurstStream *stream, Bursts *bursts) {
    bursts_condense(bursts, stream->exact ? SIZE_MAX : bursts->count);
    array_append(&stream->bursts, bursts->items, bursts->count);
    array_free(bursts);
}

static void read_segment(BurstStream *stream, Segment *segment) {
    size_t before = stream->bursts.count;
    if (read_digest(stream, segment)) {
        return;
    }
    stream->bursts.count = before;

    Scan scan = outermost_scan(stream->scope);
    scan.segment = segment;
    Bursts bursts = {0};
    read_rows(stream->scope, &scan, &bursts);
    while (stream->by_queue && bursts.count) {
        Bursts own = bursts_take_queue(&bursts, bursts.items->queue);
        condense_and_keep(stream, &own);
    }
    condense_and_keep(stream, &bursts);
}

// As if its events were evenly spread.
static size_t count_rows_within(const Segment *segment, Range times) {
    Span all = span_made_sound((Span){segment->contents.times.first, segment->contents.times.last});
    if (!times.limited || span_is_empty(all)) {
        return segment->extent.rows;
    }
    Span inside = span_within(all, (Span){times.first, times.last});
    double share = (double)span_length(inside) / (double)span_length(all);
    return (size_t)(share * (double)segment->extent.rows);
}

static void find_horizons(BurstStream *stream) {
    Horizon horizon = NO_HORIZON;
    for (size_t index = stream->sources.count; index-- > 0;) {
        BurstSource *source = &stream->sources.items[index];
        const ChunkHeader *contents = &source->segment->contents;
        horizon.time = smaller(horizon.time, span_of(contents->times.first, 0).start);
        horizon.frame = smaller(horizon.frame, contents->frames.first);
        source->horizon = horizon;
    }
}

BurstStream burst_stream_open(const EventScope *scope, bool by_queue) {
    Trace *trace = model_trace(scope->model);
    BurstStream stream = {.scope = scope, .by_queue = by_queue};
    Segments segments = trace_segments(trace, TABLE_EVENT);
    size_t events = 0;
    array_each (segment, &segments) {
        if (scope_meets(scope, segment, OTHER_THAN_DRAWS)) {
            array_add(&stream.sources, (BurstSource){.segment = segment});
            events += count_rows_within(segment, scope->quickly ? scope->times : (Range){0});
            stream.expected += segment_count_part(trace, segment, PART_BURSTS);
        }
    }

    stream.exact = events <= (scope->quickly ? MOST_EVENTS_READ_QUICKLY : MOST_EVENTS_READ);
    find_horizons(&stream);
    return stream;
}

// What is kept at least doubles, or a caller that can drop nothing would sort it over and over.
bool burst_stream_read(BurstStream *stream) {
    size_t first = stream->sources_read;
    size_t kept = stream->bursts.count;
    while (stream->sources_read < stream->sources.count && stream->bursts.count <= 2 * kept) {
        read_segment(stream, stream->sources.items[stream->sources_read++].segment);
    }

    bool has_more = stream->sources_read < stream->sources.count;
    stream->unread = has_more ? stream->sources.items[stream->sources_read].horizon : NO_HORIZON;
    return stream->sources_read > first;
}

void burst_stream_drop(BurstStream *stream, size_t count) {
    Bursts *bursts = &stream->bursts;
    if (count) {
        bursts->count -= count;
        memmove(bursts->items, bursts->items + count, bursts->count * sizeof *bursts->items);
    }
}

void burst_stream_close(BurstStream *stream) {
    array_free(&stream->bursts);
    array_free(&stream->sources);
    array_free(&stream->stored);
}
