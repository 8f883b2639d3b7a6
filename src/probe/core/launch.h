// Work that is submitted one command at a time, as in OpenCL and CUDA. Safe from any thread.
//
// Each command's events nest as submit > label > action and share its times. A label thus covers
// the GPU's work alone, and none of the gaps in which the GPU waited for the next launch.
#pragma once

#include "probe/core/ranges.h"
#include "wire/channel.h"

// What the submitting thread knew.
typedef struct {
    Id call;
    Id frame;
    Detail detail;
    Labels labels;
} Launch;

// Adds work to the open frame, under the ranges that are open now.
void launch_begin(Launch *launch, Id call);

// `action` gives the queue, the times, and what is listed from DETAIL_PASSES up. If its start is
// MISSING, it is counted as untimed.
void launch_publish(const Launch *launch, const EventRow *action);
