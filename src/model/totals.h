// The events of a scope, added up: from the digests of the segments that lie wholly in it, and one
// at a time from the rest. Events that are alike may come in any number of totals.
#pragma once

#include "model/cursor.h"
#include "model/scope.h"
#include "trace/digest/totals.h"

typedef struct {
    EventScope scope;
    uint32_t kinds;
    size_t segments_begun; // over both lanes of events

    Bytes totals;
    size_t position;

    bool scanning;
    Cursor events;
    EventRow last_barrier;
    Total alone;
    const EventRow *event; // that the last total was made from; NULL if it is a digest's
} TotalCursor;

// The next total, valid until the next call; NULL at the end.
const Total *totals_next(TotalCursor *cursor);
void totals_close(TotalCursor *cursor);

// As in: each_total (total, scope, KIND_BIT(EVENT_PASS)) { ... }
#define each_total(total, of_scope, of_kinds)                                                 \
    for (TotalCursor total##_cursor                                                           \
         __attribute__((cleanup(totals_close))) = {.scope = (of_scope), .kinds = (of_kinds)}, \
         *total##_open = &total##_cursor;                                                     \
         total##_open; total##_open = NULL)                                                   \
        for (const Total *total; (total = totals_next(total##_open));)

// A frame's id as the key of a map, where work outside frames needs one too.
static inline uint64_t frame_key(Id frame) {
    return frame ? (uint64_t)frame : UINT64_MAX;
}

// A set of frame_key()s, for the caller to free.
Map frames_with_timed_draws(const EventScope *scope);
