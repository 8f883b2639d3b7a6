// What is to be recorded of which frames: the options that the run began with, and the demands
// that came since. Safe from any thread.
#pragma once

#include "wire/channel.h"

// For work that may run again and again, and so in any frame that is yet to be demanded.
#define ANY_LATER_FRAME INT64_MAX

// How many frames ahead work that runs once is known to be recorded, at most.
enum {
    LONGEST_RECORDING_LEAD = 3
};

// The most that any of those frames asks for.
Detail detail_of_frames(int64_t first, int64_t last);

// The CAPTURE_ kinds that any of those frames asks for, unless the backlog rules them out.
uint32_t captures_of_frames(int64_t first, int64_t last);

uint32_t capture_scale_percent(void);

// For frames.c, as the frame with that number opens, and in the child of a fork.
void plan_begin_frame(int64_t number);
void plan_forget(void);
