#include "model/work.h"

#include "model/cursor.h"
#include "model/loaded.h"

enum {
    MOST_EVENTS_READ = 1 << 19, // rather than have a porous burst

    // Stretches in doubt are read as one if so few bursts lie between, since they share chunks.
    NEAR_BURSTS = 32,
    MOST_BURSTS_READ_AT_ONCE = 1024,
};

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

// What one segment after another is read into.
typedef struct {
    const EventScope *scope;
    bool exact;
    bool by_queue;
    Bytes stored;
    Bursts bursts;
    Bursts all;
} WorkReader;

static bool read_digest(WorkReader *reader, Segment *segment) {
    const EventScope *scope = reader->scope;
    if (!scope_read_part(scope, segment, PART_BURSTS, &reader->stored)) {
        return false;
    }

    bool porous = false;
    bool pooled = false;
    each_in_part (Burst, stored, &reader->stored) {
        Span span = span_made_sound(stored->span);
        Burst burst = {span, larger(smaller(stored->idle_ns, span.end - span.start), 0),
                       frames_resolve(scope->model, stored->frame), stored->queue};
        porous |= burst.idle_ns > 0;
        pooled |= !burst.queue;
        if (scope_has_frame(scope, burst.frame) && scope_has_queue(scope, burst.queue)) {
            array_add(&reader->bursts, burst);
        }
    }
    return !(porous && reader->exact) &&
           !(pooled && (reader->by_queue || has_foreign_work(scope, segment)));
}

static void keep(WorkReader *reader, const Bursts *bursts) {
    array_append(&reader->all, bursts->items, bursts->count);
}

static void condense_and_keep(WorkReader *reader, Bursts *bursts) {
    bursts_condense(bursts, reader->exact ? SIZE_MAX : bursts->count);
    keep(reader, bursts);
}

static void read_segment(WorkReader *reader, Segment *segment) {
    Bursts *bursts = &reader->bursts;
    bursts->count = 0;
    if (read_digest(reader, segment)) {
        keep(reader, bursts);
        return;
    }

    Scan scan = outermost_scan(reader->scope);
    scan.segment = segment;
    bursts->count = 0;
    read_rows(reader->scope, &scan, bursts);
    while (reader->by_queue && bursts->count) {
        Bursts own = bursts_take_queue(bursts, bursts->items->queue);
        condense_and_keep(reader, &own);
        array_free(&own);
    }
    condense_and_keep(reader, bursts);
}

Bursts list_bursts(const EventScope *scope, bool by_queue) {
    Segments segments = trace_segments(model_trace(scope->model), TABLE_EVENT);
    size_t events = 0;
    array_each (segment, &segments) {
        events += scope_meets(scope, segment, OTHER_THAN_DRAWS) ? segment->extent.rows : 0;
    }

    WorkReader reader = {.scope = scope, .exact = events <= MOST_EVENTS_READ, .by_queue = by_queue};
    array_each (segment, &segments) {
        if (scope_meets(scope, segment, OTHER_THAN_DRAWS)) {
            read_segment(&reader, segment);
        }
    }
    array_free(&reader.stored);
    array_free(&reader.bursts);
    return reader.all;
}

// Bursts that touch, as one.
typedef struct {
    Burst joined;
    bool in_doubt; // a porous one overlaps another
    size_t beyond;
} Cluster;

static inline Cluster cluster_at(const Burst *bursts, size_t first, size_t count) {
    Cluster cluster = {.joined = bursts[first], .beyond = first + 1};
    Burst *joined = &cluster.joined;
    for (; cluster.beyond < count && bursts[cluster.beyond].span.start <= joined->span.end;
         cluster.beyond++) {
        const Burst *next = &bursts[cluster.beyond];
        joined->idle_ns = add_clamped(joined->idle_ns, next->idle_ns);
        cluster.in_doubt |= joined->idle_ns && next->span.start < joined->span.end;
        joined->span.end = larger(joined->span.end, next->span.end);
    }
    return cluster;
}

static Cluster with_near_doubts(Cluster doubt, const Burst *bursts, size_t count) {
    size_t limit = doubt.beyond + MOST_BURSTS_READ_AT_ONCE;
    for (size_t next = doubt.beyond;
         next < count && next < limit && next < doubt.beyond + NEAR_BURSTS;) {
        Cluster cluster = cluster_at(bursts, next, count);
        next = cluster.beyond;
        if (cluster.in_doubt) {
            doubt.joined.span.end = cluster.joined.span.end;
            doubt.beyond = next;
        }
    }
    return doubt;
}

// No event reaches into the stretch from outside, or its burst would be in the cluster.
static void read_stretch(const EventScope *scope, Span stretch, Coverage *work) {
    Scan scan = outermost_scan(scope);
    scan.times = range_of(stretch.start, stretch.end);
    Bursts bursts = {0};
    read_rows(scope, &scan, &bursts);

    array_each (burst, &bursts) {
        burst->frame = burst->queue = 0;
    }
    bursts_condense(&bursts, bursts.count);
    array_each (burst, &bursts) {
        coverage_add_burst(work, burst);
    }
    array_free(&bursts);
}

void settle_bursts(const EventScope *scope, const Burst *bursts, size_t count, Coverage *work) {
    for (size_t next = 0; next < count;) {
        Cluster cluster = cluster_at(bursts, next, count);
        if (cluster.in_doubt) {
            cluster = with_near_doubts(cluster, bursts, count);
            read_stretch(scope, cluster.joined.span, work);
        } else {
            coverage_add_burst(work, &cluster.joined);
        }
        next = cluster.beyond;
    }
}

Coverage cover_bursts(const EventScope *scope, Bursts *bursts) {
    bursts_sort_by_start(bursts);
    Coverage work = {0};
    settle_bursts(scope, bursts->items, bursts->count, &work);
    array_free(bursts);
    coverage_index(&work);
    return work;
}

Coverage gpu_work(const EventScope *scope) {
    Bursts bursts = list_bursts(scope, false);
    return cover_bursts(scope, &bursts);
}
