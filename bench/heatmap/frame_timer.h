// Runs labelled frames, each recorded anew and waited for, and prints how long they take.
#pragma once

#include "gpu/gpu.h"

typedef void RecordFrame(const void *scene, VkCommandBuffer commands);

// Prints lines of a key and a value: the device, whether it is hardware, and the median and mean
// times of a frame.
void time_frames(const Gpu *gpu, uint32_t count, RecordFrame *record, const void *scene);

// A command line's word as a number.
uint32_t number_in(const char *word);
