// Turns the shots that a submission has read back into rows and blobs. Safe from any thread.
#pragma once

#include "probe/vulkan/capture/shot.h"

// What one pass's shots belong to.
typedef struct {
    Id frame;
    Id event;
    Text name;
    uint32_t kinds; // the captures wanted of that frame
} ShotContext;

// `copies` has the bytes of each shot; where it or an item is NULL, they were not read.
void develop_shots(Device *device, const ShotContext *context, const Shot *shots,
                   const void *const *copies, size_t count);

// Publishes what waits for the end of a frame, if all of that frame's work has been collected or
// `regardless`. For the thread that collects.
void develop_frame(Device *device, bool regardless);
