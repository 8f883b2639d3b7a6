// The frames of each surface, listed once so that a question about a few need not look at all.
#pragma once

#include "model/model.h"

typedef Array(const FrameRow *) Frames;

typedef struct {
    Id process;
    Id surface;
    Frames frames; // in order of id
    int64_t last_number;
    Id only_thread;                // that ends them; 0 if several do
    const FrameRow *last_unsteady; // that is of the start-up or disturbed; NULL if none is
    bool in_order; // also of number, of start and of end, as they are unless a file is odd
} SurfaceFrames;

typedef Array(SurfaceFrames) Surfaces;

// In the order of their first frames. They belong to the model, as its rows do.
const Surfaces *model_surfaces(Model *model);

// Whether a frame has one of the numbers, and touches the time.
bool frame_is_within(const FrameRow *frame, Range numbers, Range times);

// Those of which that is true, among frames that are `in_order`. It borrows from them.
Frames frames_within(const Frames *frames, Range numbers, Range times);
