// The waves that were recorded. Each stands for `weight` waves like it.
#pragma once

#include "analysis/code/catalogue.h"
#include "analysis/selection.h"

typedef struct {
    int64_t id; // its place in the table, from 1
    WaveRow row;
    Span span;
} Wave;

typedef Array(Wave) Waves;

// Those that touch the time, for the caller to free. Waves without a time or a weight are left out.
Waves read_waves(Model *model, Range times, const ShaderFilter *filter);

// Leaves out those of other frames than the selection's.
void keep_selected_waves(Waves *waves, const Selection *selection);

// From the first start to the last end of the waves of one frame: that of the wave nearest to
// `time`. Empty if there are none.
Span nearest_burst(Model *model, const ShaderFilter *filter, int64_t time);

// The same for the question's frames.
Span burst_of_frames(const Question *question, const ShaderFilter *filter);

// Whether the times of any were fitted, rather than read from the clock of timestamps.
bool are_estimated(const Waves *waves);

// Says how far their figures can be trusted, or how to get some.
void note_wave_basis(Report *report, Model *model, const Waves *waves);
