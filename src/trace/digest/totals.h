// Events added up: by what they are, and by the frame that they belong to. One thread at a time.
#pragma once

#include "base/array.h"
#include "base/map.h"
#include "base/range.h"
#include "wire/schema.h"

// Files hold these bits.
typedef enum {
    TRAIT_OUTERMOST = 1 << 0,
    TRAIT_ESTIMATED = 1 << 1,
    TRAIT_HOLDS_DRAWS = 1 << 2,
    TRAIT_NO_START = 1 << 3,
    TRAIT_NO_DURATION = 1 << 4,
    TRAIT_UNTIMED = 1 << 5,  // without a duration, or with one below zero
    TRAIT_REPEATED = 1 << 6, // a barrier that directly follows one just like it
} EventTrait;

// Events that are alike in all the fields before `count`.
typedef struct {
    int64_t kind;
    Id queue;
    Text name;
    Text label;
    Id pipeline;
    uint64_t state; // of passes and barriers only
    int64_t traits;

    int64_t count;
    int64_t total_ns; // this and the next are MISSING for the untimed
    int64_t max_ns;
    Id first; // the least id
    Id worst; // the least of those that took longest
    int64_t draws;
} Total;

// What one queue did for one frame, or for none.
typedef struct {
    Id queue;
    Id frame;
    int64_t timed_draws;
} FrameShare;

#define TOTALLED_EVENT_COLUMNS                                                               \
    (COLUMN_BIT(EventRow, id) | COLUMN_BIT(EventRow, parent) | COLUMN_BIT(EventRow, queue) | \
     COLUMN_BIT(EventRow, frame) | COLUMN_BIT(EventRow, kind) | COLUMN_BIT(EventRow, name) | \
     COLUMN_BIT(EventRow, label) | COLUMN_BIT(EventRow, pipeline) |                          \
     COLUMN_BIT(EventRow, start_ns) | COLUMN_BIT(EventRow, duration_ns) |                    \
     COLUMN_BIT(EventRow, estimated) | COLUMN_BIT(EventRow, draws) | COLUMN_BIT(EventRow, state))

// Every event takes an id as it begins, so nothing lies between two whose ids are adjacent.
static inline bool barrier_repeats(const EventRow *first, const EventRow *second) {
    return first->id == add_clamped(second->id, -1) && second->parent &&
           first->parent == second->parent && first->state == second->state &&
           first->name == second->name;
}

// One event as a total. Pass events in their stored order, and the same `last_barrier` each time.
static inline Total total_of_event(const EventRow *event, EventRow *last_barrier) {
    bool is_barrier = event->kind == EVENT_BARRIER;
    bool repeated = is_barrier && barrier_repeats(last_barrier, event);
    int64_t duration = event->duration_ns < 0 ? MISSING : event->duration_ns;
    if (is_barrier) {
        *last_barrier = *event;
    }

    return (Total){
        .kind = event->kind,
        .queue = event->queue,
        .name = event->name,
        .label = event->label,
        .pipeline = event->pipeline,
        .state = is_barrier || event->kind == EVENT_PASS ? event->state : 0,
        .traits = !event->parent * TRAIT_OUTERMOST | (event->estimated == true) * TRAIT_ESTIMATED |
                  (event->draws != 0) * TRAIT_HOLDS_DRAWS |
                  (event->start_ns == MISSING) * TRAIT_NO_START |
                  (event->duration_ns == MISSING) * TRAIT_NO_DURATION |
                  (duration == MISSING) * TRAIT_UNTIMED | repeated * TRAIT_REPEATED,
        .count = 1,
        .total_ns = duration,
        .max_ns = duration,
        .first = event->id,
        .worst = event->id,
        .draws = event->draws,
    };
}

// Zero is empty.
typedef struct {
    Array(Total) totals;
    Array(FrameShare) shares;
    Map total_places; // + 1, by hash
    Map share_places;
    EventRow last_barrier;
} Totaller;

void totaller_add(Totaller *totaller, const EventRow *events, size_t count);

// Frees all but `last_barrier`, so that it can go on with the events that follow.
void totaller_clear(Totaller *totaller);
