#include "model/work.h"

#include "model/burst_stream.h"
#include "model/loaded.h"

enum {
    // Stretches in doubt are read as one if so few bursts lie between, since they share chunks.
    NEAR_BURSTS = 32,
    MOST_BURSTS_READ_AT_ONCE = 1024,
};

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
    Bursts bursts = bursts_of_events(scope, range_of(stretch.start, stretch.end));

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

// How many of the bursts, which are in order of start, lie in clusters that end before a time.
static size_t count_ended(const Bursts *bursts, int64_t time) {
    size_t ended = 0;
    while (ended < bursts->count) {
        Cluster cluster = cluster_at(bursts->items, ended, bursts->count);
        if (cluster.joined.span.end >= time) {
            break;
        }
        ended = cluster.beyond;
    }
    return ended;
}

// Adds the next of the stream's work to a coverage. False at the end.
static bool settle_more(BurstStream *stream, Coverage *work) {
    if (!burst_stream_read(stream)) {
        return false;
    }
    bursts_sort_by_start(&stream->bursts);
    size_t ended = count_ended(&stream->bursts, stream->unread.time);
    settle_bursts(stream->scope, stream->bursts.items, ended, work);
    burst_stream_drop(stream, ended);
    return true;
}

Coverage gpu_work(const EventScope *scope) {
    BurstStream stream = burst_stream_open(scope, false);
    Coverage work = {0};
    coverage_expect(&work, stream.expected);
    while (settle_more(&stream, &work)) {
    }
    burst_stream_close(&stream);
    coverage_index(&work);
    return work;
}

int64_t gpu_busy_time(const EventScope *scope) {
    int64_t busy = MISSING;
    if (frames_add_up(scope, &busy)) {
        return busy;
    }

    BurstStream stream = burst_stream_open(scope, false);
    Coverage part = {0};
    while (settle_more(&stream, &part)) {
        busy = part.spans.count ? add_clamped(larger(busy, 0), coverage_total(&part)) : busy;
        part.spans.count = part.covered_through.count = 0;
    }
    burst_stream_close(&stream);
    coverage_free(&part);
    return busy;
}

static void add_within(const Coverage *part, const Spans *windows, int64_t *busy_ns) {
    Span all = {part->spans.items[0].start, array_last(&part->spans)->end};
    for (size_t index = 0; index < windows->count; index++) {
        Span window = windows->items[index];
        if (window.start < all.end && window.end > all.start) {
            busy_ns[index] = add_clamped(busy_ns[index], coverage_within(part, window));
        }
    }
}

bool gpu_busy_within(const EventScope *scope, const Spans *windows, int64_t *busy_ns) {
    memset(busy_ns, 0, windows->count * sizeof *busy_ns);
    bool timed = false;

    BurstStream stream = burst_stream_open(scope, false);
    Coverage part = {0};
    while (settle_more(&stream, &part)) {
        if (part.spans.count) {
            timed = true;
            coverage_index(&part);
            add_within(&part, windows, busy_ns);
        }
        part.spans.count = part.covered_through.count = 0;
    }
    burst_stream_close(&stream);
    coverage_free(&part);
    return timed;
}

Bursts list_bursts(const EventScope *scope, bool by_queue) {
    BurstStream stream = burst_stream_open(scope, by_queue);
    array_expect(&stream.bursts, stream.expected);
    while (burst_stream_read(&stream)) {
    }

    Bursts all = stream.bursts;
    stream.bursts = (Bursts){0};
    burst_stream_close(&stream);
    return all;
}
