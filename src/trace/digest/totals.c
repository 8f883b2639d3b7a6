#include "trace/digest/totals.h"

// Groups are compared in full, so this need only spread them. It is never zero.
static inline uint64_t hash_of_group(const Total *total) {
    uint64_t sum =
        (uint64_t)total->kind * 0x9E3779B97F4A7C15U + (uint64_t)total->queue * 0xC2B2AE3D27D4EB4FU +
        (uint64_t)total->name * 0x165667B19E3779F9U + (uint64_t)total->label * 0xD6E8FEB86659FD93U +
        (uint64_t)total->pipeline * 0xFF51AFD7ED558CCDU +
        (uint64_t)total->traits * 0xC4CEB9FE1A85EC53U + total->state;
    return sum << 1 | 1;
}

static inline bool are_alike(const Total *one, const Total *other) {
    return one->kind == other->kind && one->queue == other->queue && one->name == other->name &&
           one->label == other->label && one->pipeline == other->pipeline &&
           one->state == other->state && one->traits == other->traits;
}

static inline void join(Total *total, const Total *alone) {
    if (alone->max_ns > total->max_ns ||
        (alone->max_ns == total->max_ns && alone->worst < total->worst)) {
        total->max_ns = alone->max_ns;
        total->worst = alone->worst;
    }
    if (alone->total_ns != MISSING) {
        total->total_ns = add_clamped(total->total_ns, alone->total_ns);
    }
    total->draws = add_clamped(total->draws, alone->draws);
    total->first = smaller(total->first, alone->first);
    total->count++;
}

// Of two groups with one hash, the older is no longer found, and may come to be listed twice.
static inline void add_total(Totaller *totaller, const Total *alone) {
    uint64_t hash = hash_of_group(alone);
    size_t place = (size_t)map_get(&totaller->total_places, hash);
    if (place && are_alike(&totaller->totals.items[place - 1], alone)) {
        join(&totaller->totals.items[place - 1], alone);
    } else {
        array_add(&totaller->totals, *alone);
        map_put(&totaller->total_places, hash, totaller->totals.count);
    }
}

static inline bool is_share_of(const FrameShare *share, const EventRow *event) {
    return share && share->queue == event->queue && share->frame == event->frame;
}

static FrameShare *find_share(Totaller *totaller, const EventRow *event) {
    uint64_t hash =
        ((uint64_t)event->queue * 0x9E3779B97F4A7C15U + (uint64_t)event->frame) << 1 | 1;
    size_t place = (size_t)map_get(&totaller->share_places, hash);
    if (!place || !is_share_of(&totaller->shares.items[place - 1], event)) {
        array_add(&totaller->shares, (FrameShare){.queue = event->queue, .frame = event->frame});
        place = totaller->shares.count;
        map_put(&totaller->share_places, hash, place);
    }
    return &totaller->shares.items[place - 1];
}

void totaller_add(Totaller *totaller, const EventRow *events, size_t count) {
    FrameShare *share = NULL;
    for (const EventRow *event = events; event < events + count; event++) {
        Total alone = total_of_event(event, &totaller->last_barrier);
        add_total(totaller, &alone);

        share = is_share_of(share, event) ? share : find_share(totaller, event);
        share->timed_draws += event->kind == EVENT_DRAW && event->duration_ns != MISSING;
    }
}

void totaller_clear(Totaller *totaller) {
    array_free(&totaller->totals);
    array_free(&totaller->shares);
    map_free(&totaller->total_places);
    map_free(&totaller->share_places);
}
