// Joins traces into one, on one clock. One thread at a time.
#pragma once

#include "base/progress.h"
#include "merge/alignment.h"

typedef struct {
    Model *model;
    Alignment alignment; // with the first
} MergeInput;

typedef Array(MergeInput) MergeInputs;

// Aligns each with the first, and then moves all so that the earliest starts at 0.
void merge_align(MergeInputs *inputs);

// Writes a trace to an empty file, a chunk at a time. `progress` may be NULL.
bool merge_write(const MergeInputs *inputs, int descriptor, Progress *progress, Error *error);
