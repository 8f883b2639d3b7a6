// The part of a trace that a question is about, from --frames, --process and --surface.
//
// With frames, that is frames of one surface: by default the one with the most. Without frames it
// is the whole run, or all that one process did.
#pragma once

#include "analysis/view.h"
#include "base/map.h"
#include "model/cursor.h"

typedef Array(const FrameRow *) Frames;

typedef struct {
    Model *model;
    Id process;    // 0 for all
    Frames frames; // in order
    Map frame_ids;
} Selection;

// selection_free() is due even after a failure.
bool selection_make(Selection *selection, const Question *question);
void selection_free(Selection *selection);

// Keeps the frames that typical figures should come from: not frame 0, which holds the start-up,
// and none that Strobo disturbed. Where that would leave nothing, it keeps what there is. Says in
// a note what it left out, unless `report` is NULL.
void selection_keep_steady(Selection *selection, Report *report);

// Keeps the frames whose ids are keys of the map, unless none is. Returns how many it dropped.
size_t selection_keep_among(Selection *selection, const Map *ids);

// A scan that covers the selection, for tables with a `frame` column. Its rows must still pass
// the tests below. `columns` is added to, with what those need.
Scan selection_event_scan(const Selection *selection, uint32_t kinds, uint64_t columns);
bool selection_has_event(const Selection *selection, const EventRow *event);
bool selection_has_call(const Selection *selection, const CallRow *call);

// The time that the selection's GPU work covers; MISSING if none of it is timed.
int64_t selection_gpu_busy(const Selection *selection);

// The length of its frames, or else of the run.
int64_t selection_duration(const Selection *selection);
