// Which events a question is about, in a form that can be asked of a whole segment at once.
#pragma once

#include "base/map.h"
#include "model/surfaces.h"

// Frames, as runs of those that are neighbours in the `frame` table, which is in order of id.
typedef Array(Bounds) FrameRuns;

// Of frames that are in order of id. The caller frees them.
FrameRuns frame_runs_of(const Frames *frames);

// The last run that starts no later than the frame, or else the first.
static inline const Bounds *frame_run_near(const FrameRuns *runs, Id frame) {
    const Bounds *run = runs->items;
    for (size_t count = runs->count; count > 1; count -= count / 2) {
        run += run[count / 2].first <= frame ? count / 2 : 0;
    }
    return run;
}

// For the id of a frame, or 0.
static inline bool frame_runs_hold(const FrameRuns *runs, Id frame) {
    const Bounds *run = frame_run_near(runs, frame);
    return runs->count && run->first <= frame && frame <= run->last;
}

// It borrows what it holds. Zero, but for the model, is every event.
typedef struct {
    Model *model;
    FrameRuns frames; // if there are none, any frame or none
    Range times;      // events that touch this time
    Map foreign_queues;

    // For gpu_work(): it may take in work from around the time, and is porous sooner.
    bool quickly;
} EventScope;

static inline bool scope_has_queue(const EventScope *scope, Id queue) {
    return !map_get(&scope->foreign_queues, (uint64_t)queue);
}

static inline bool scope_has_frame(const EventScope *scope, Id frame) {
    return !scope->frames.count || frame_runs_hold(&scope->frames, frame);
}

// For an event that scope_scan() gave.
static inline bool scope_has_event(const EventScope *scope, const EventRow *event) {
    return scope_has_frame(scope, event->frame) && scope_has_queue(scope, event->queue);
}

// A scan that covers the scope. `columns` is added to, with what scope_has_event() needs.
Scan scope_scan(const EventScope *scope, uint32_t kinds, uint64_t columns);
