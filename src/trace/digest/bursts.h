// When a GPU worked, from the outermost events, which cover all the rest. Safe from any thread.
#pragma once

#include "base/span.h"
#include "wire/schema.h"

// Work of one frame. It is solid, or else porous: it has gaps, and says only how much they add to.
typedef struct {
    Span span;
    int64_t idle_ns;
    Id frame;
    Id queue; // 0 where the work of all a segment's queues is taken together
} Burst;

typedef Array(Burst) Bursts;

// A draw is never outermost.
static inline bool is_timed_and_outermost(const EventRow *event) {
    return !event->parent && event->start_ns != MISSING &&
           (uint64_t)event->kind < EVENT_KIND_COUNT && event->kind != EVENT_DRAW;
}

static inline Burst burst_of_event(const EventRow *event) {
    return (Burst){span_of(event->start_ns, event->duration_ns), 0, event->frame, event->queue};
}

static inline int64_t burst_busy_time(const Burst *burst) {
    return burst->span.end - burst->span.start - burst->idle_ns;
}

void bursts_add_events(Bursts *bursts, const EventRow *events, size_t count);

// Moves one queue's to a list of their own. Both lists keep their order.
Bursts bursts_take_queue(Bursts *bursts, Id queue);

// Both are quickest for bursts that are nearly in order. Those of one frame go by their starts.
void bursts_sort_by_frame(Bursts *bursts);
void bursts_sort_by_start(Bursts *bursts);

// Joins the solid bursts of so many events where they touch. If that leaves nearly as many as there
// were events, as it does of a stream of kernels, it joins them across all but the widest gaps.
void bursts_condense(Bursts *bursts, size_t event_count);
