// The part of a trace that a question is about, from --frames, --time, --process and --surface.
//
// With frames, that is frames of one surface: by default the one with the most. Without frames it
// is the whole run, or all that one process did. A stretch of time stands for the whole frames that
// it touches, or where there are none, for the events that it touches.
#pragma once

#include "analysis/view.h"
#include "base/map.h"
#include "model/spans.h"
#include "model/totals.h"

#define EVENT_BIT(field) COLUMN_BIT(EventRow, field)

// What it takes to find the outermost events and their times.
#define OUTERMOST_BITS (EVENT_BIT(parent) | EVENT_BIT(start_ns) | EVENT_BIT(duration_ns))

// The kinds of event that do something, as against those that only hold others.
#define WORK_KINDS \
    (~(KIND_BIT(EVENT_SUBMIT) | KIND_BIT(EVENT_COMMAND_BUFFER) | KIND_BIT(EVENT_LABEL)))

typedef struct {
    Model *model;
    Id process;                   // 0 for all
    Frames frames;                // in order; not to be changed in place
    const SurfaceFrames *surface; // that they are from
    FrameRuns frame_runs;
    Range times;         // limited only where frames do not stand for it
    Map foreign_queues;  // those of other processes, and of devices that run inside another
    int64_t gpu_busy_ns; // 0 until selection_measure()
} Selection;

// selection_free() is due even after a failure.
bool selection_make(Selection *selection, const Question *question);
Selection selection_copy(const Selection *selection);
void selection_free(Selection *selection);

// As selection_make(), without its note on other surfaces and processes.
bool selection_make_quietly(Selection *selection, const Question *question);

// Makes the question's selection, answers with it and frees it.
bool answer_about_selection(const Question *question,
                            bool (*answer)(const Question *, Selection *));

// For lists: leaves whole frames aside unless the question names frames or a surface, so that the
// selection is just what its time touches, and includes work that belongs to no frame.
void selection_make_exact(Selection *selection, const Question *question);

// All that the selection's process did in some time. It borrows from the selection; do not free it.
Selection selection_during(const Selection *selection, Range times);

// Some of its frames, among which are all that meet the span. It borrows from the selection.
Frames selection_frames_near(const Selection *selection, Span span);

static inline Span frame_span(const FrameRow *frame) {
    return span_of(frame->start_ns, frame->duration_ns);
}

static inline bool is_steady(const FrameRow *frame) {
    return frame->startup != true && frame->disturbed != true;
}

// Keeps the frames that typical figures should come from: not frame 0, which holds the start-up,
// and none that Strobo disturbed. Where that would leave nothing, it keeps what there is. Says in
// a note what it left out, unless `report` is NULL.
void selection_keep_steady(Selection *selection, Report *report);

// Keeps the frames whose ids are keys of the map, unless none is. Returns how many it dropped.
size_t selection_keep_among(Selection *selection, const Map *ids);

// For each_total() and gpu_work(). It borrows from the selection.
EventScope selection_scope(const Selection *selection);

// A scan that covers the selection, for tables with a `frame` column. Its rows must still pass
// the tests below. `columns` is added to, with what those need.
Scan selection_event_scan(const Selection *selection, uint32_t kinds, uint64_t columns);
bool selection_has_frame(const Selection *selection, Id frame);
bool selection_has_event(const Selection *selection, const EventRow *event);
bool selection_has_call(const Selection *selection, const CallRow *call);

// Whether a thread belongs to the selection's process.
bool selection_has_thread(const Selection *selection, Id thread);

// The draws that a multi-draw or an indirect draw expands into have no time of their own.
static inline bool are_expanded_draws(const Total *total) {
    return total->kind == EVENT_DRAW && (total->traits & TRAIT_NO_DURATION);
}

static inline bool is_expanded_draw(const EventRow *event) {
    return event->kind == EVENT_DRAW && event->duration_ns == MISSING;
}

// The time that the selection's GPU work covers; MISSING if none of it is timed.
int64_t selection_gpu_busy(const Selection *selection);

// Works that out once, for a selection that will be asked several times.
void selection_measure(Selection *selection);

// These leave out what reaches beyond the selection's time.
int64_t selection_time_covered(const Selection *selection, const Coverage *work);
int64_t selection_gpu_busy_in_time(const Selection *selection);

// From the start of its first frame to the end of its last; without frames, its own time.
Range selection_extent(const Selection *selection);

// The length of its frames, or else of its part of the run.
int64_t selection_duration(const Selection *selection);
