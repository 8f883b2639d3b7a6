#include "trace/digest/bursts.h"

enum {
    // Bursts stay solid unless there are more than this, and more than one for so many events.
    FEWEST_TO_CONDENSE = 8192,
    EVENTS_PER_BURST = 4,

    GAPS_PER_KEPT_GAP = 256,
    MOST_JOINED = 512,
    GAP_CLASSES = 64,

    MOVES_PER_BURST = 8, // before sorting by insertion gives up
};

void bursts_add_events(Bursts *bursts, const EventRow *events, size_t count) {
    for (const EventRow *event = events; event < events + count; event++) {
        if (is_timed_and_outermost(event)) {
            array_add(bursts, burst_of_event(event));
        }
    }
}

Bursts bursts_take_queue(Bursts *bursts, Id queue) {
    Bursts taken = {0};
    size_t left = 0;
    array_each (burst, bursts) {
        if (burst->queue == queue) {
            array_add(&taken, *burst);
        } else {
            bursts->items[left++] = *burst;
        }
    }
    bursts->count = left;
    return taken;
}

static inline int by_start(const void *left, const void *right) {
    return ORDER(((const Burst *)left)->span.start, ((const Burst *)right)->span.start);
}

static inline int by_frame(const void *left, const void *right) {
    int order = ORDER(((const Burst *)left)->frame, ((const Burst *)right)->frame);
    return order ? order : by_start(left, right);
}

static inline __attribute__((always_inline)) void sort(Bursts *bursts,
                                                       int (*order)(const void *, const void *)) {
    Burst *items = bursts->items;
    size_t moves = 0;
    for (size_t index = 1; index < bursts->count; index++) {
        Burst moved = items[index];
        size_t place = index;
        for (; place > 0 && order(&items[place - 1], &moved) > 0; place--) {
            items[place] = items[place - 1];
        }
        items[place] = moved;

        moves += index - place;
        if (moves > bursts->count * MOVES_PER_BURST) {
            array_sort(bursts, order);
            return;
        }
    }
}

void bursts_sort_by_frame(Bursts *bursts) {
    sort(bursts, by_frame);
}

void bursts_sort_by_start(Bursts *bursts) {
    sort(bursts, by_start);
}

// Those that touch are always joined.
static void join_across(Bursts *bursts, int64_t widest_gap) {
    Burst *last = bursts->items;
    int gaps = 0;
    for (const Burst *next = last + 1; next < bursts->items + bursts->count; next++) {
        int64_t gap = larger(next->span.start - last->span.end, 0);
        gaps += gap > 0;
        if (next->frame == last->frame && next->queue == last->queue && gap <= widest_gap &&
            gaps < MOST_JOINED) {
            last->span.end = larger(last->span.end, next->span.end);
            last->idle_ns += gap;
        } else {
            *++last = *next;
            gaps = 0;
        }
    }
    bursts->count = (size_t)(last - bursts->items) + 1;
}

// The least of the form 2^n - 1 that few gaps exceed.
static int64_t widest_usual_gap(const Bursts *bursts) {
    size_t counts[GAP_CLASSES] = {0};
    for (size_t index = 1; index < bursts->count; index++) {
        int64_t gap = bursts->items[index].span.start - bursts->items[index - 1].span.end;
        counts[gap > 0 ? GAP_CLASSES - __builtin_clzll((uint64_t)gap) : 0]++;
    }

    int bits = GAP_CLASSES - 2;
    size_t wider = 0;
    while (bits > 0 && (wider += counts[bits]) <= bursts->count / GAPS_PER_KEPT_GAP) {
        bits--;
    }
    return (INT64_C(1) << bits) - 1;
}

static void pool_queues(Bursts *bursts) {
    bool several = false;
    array_each (burst, bursts) {
        several |= burst->queue != bursts->items->queue;
    }
    for (size_t index = 0; several && index < bursts->count; index++) {
        bursts->items[index].queue = 0;
    }
}

void bursts_condense(Bursts *bursts, size_t event_count) {
    if (bursts->count == 0) {
        return;
    }

    bursts_sort_by_frame(bursts);
    join_across(bursts, 0);
    if (bursts->count > FEWEST_TO_CONDENSE && bursts->count > event_count / EVENTS_PER_BURST) {
        pool_queues(bursts);
        join_across(bursts, 0);
        join_across(bursts, widest_usual_gap(bursts));
    }
}
