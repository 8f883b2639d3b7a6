// Runs labelled frames, each recorded anew and waited for, and prints how long they take.
#pragma once

#include "gpu/gpu.h"

typedef void RecordFrame(const void *scene, VkCommandBuffer commands);

// Prints lines of a key and a value: the device, whether it is hardware, and the times of the
// last frame and the median one. With FRAMES_IN_TURN set, it prints "waiting" and reads a line
// before each stretch of that many frames, and after the last. With POLL_FENCES set, it does not
// sleep while the GPU works.
void time_frames(const Gpu *gpu, uint32_t count, RecordFrame *record, const void *scene);

// A command line's word as a number.
uint32_t number_in(const char *word);
