// The calls that compiled pipelines, and which of them fell inside a frame.
#pragma once

#include "analysis/selection.h"

typedef struct {
    CallRow call;
    const FrameRow *frame; // NULL outside frames
    bool mid_frame;        // after the start-up
    bool hitch;            // its frame hitched
} Compile;

typedef Array(Compile) Compiles;

// The selection's, the longest first. `typical_ns` is the median frame's. The caller frees them.
Compiles find_compiles(const Selection *selection, int64_t typical_ns);

// Each compile call's duration by its id, for the caller to free.
Map find_compile_times(Model *model);
