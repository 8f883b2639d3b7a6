// What makes zooming fast: the indexes of one model, each built when a view first needs it and kept
// for the next. They are stale after model_refresh(). One thread at a time.
#pragma once

#include "analysis/selection.h"
#include "analysis/timeline/blocks.h"

// Zero, but for the model, is a fresh one.
typedef struct {
    Model *model;
    bool has_blocks;
    Blocks blocks;
    bool has_gpu_work;
    Id gpu_work_process;
    Coverage gpu_work;
} Zoom;

void zoom_free(Zoom *zoom);

// As view_run(), for any view. Those of this folder use and keep the indexes.
bool zoom_run(Zoom *zoom, const View *view, const Arguments *arguments, Report *report,
              Error *error);

// For the views of this folder.

const Blocks *zoom_blocks(Zoom *zoom);

// When the GPU worked for a process, or for any if that is 0.
const Coverage *zoom_gpu_work(Zoom *zoom, Id process);

// The `answer` of each view below: it builds indexes for one question alone.
bool zoom_answer_once(const View *view, const Question *question);

bool answer_overview(Zoom *zoom, const Selection *selection, const Question *question);
bool answer_stretch(Zoom *zoom, const Selection *selection, const Question *question);
bool answer_timeline(Zoom *zoom, const Selection *selection, const Question *question);
