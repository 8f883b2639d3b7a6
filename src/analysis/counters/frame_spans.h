// When each frame had the CPU, and when it had the GPU, which with several frames in flight is
// later. Samples are matched to frames by these times.
#pragma once

#include "analysis/selection.h"

typedef struct {
    int64_t number;
    Span cpu;
    Span gpu; // from its first work to the next frame's; empty if it has no timed work
} FrameSpan;

typedef Array(FrameSpan) FrameSpans;

// For the selection's frames, in order. The caller frees the list.
FrameSpans find_frame_spans(const Selection *selection);
