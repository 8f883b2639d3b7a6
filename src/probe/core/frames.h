// The process's frames, shared by every API. Safe from any thread.
//
// One frame is open at a time, and all work submitted meanwhile belongs to it. The next boundary
// closes it and gives it to that boundary's surface. A surface's frame 0 runs from its start.
#pragma once

#include "probe/core/handles.h"
#include "wire/channel.h"

// In rising order. Once a program has used one, those before it no longer end frames.
typedef enum {
    FRAME_STEP,
    FRAME_PAGE_FLIP,
    FRAME_PRESENT,
    FRAME_BOUNDARY,
    FRAME_LABEL,
    FRAME_MARKER,
} FrameSource;

// Something that is presented to. Its API owns it; only frame_end() changes it.
typedef struct {
    Id id;
    int64_t next_number;
    int64_t frame_start_ns;
} Surface;

// Starts a surface under a handle that has none. The map's owner frees it. NULL for a null handle,
// or if memory ran out.
Surface *surface_under(HandleMap *surfaces, uint64_t handle);

// The open frame's id, and its number on the surface that has come furthest.
Id frame_id(void);
int64_t frame_number(void);

// Adds submitted work to the open frame, and returns the frame's id. `disturbs` says that Strobo
// made this work slower.
Id frame_add_work(int64_t draws, bool disturbs);

// Says that boundaries of this kind are to come, so that lesser ones are ignored until then.
void frame_expect(FrameSource source);

// Whether boundaries of this kind still end frames.
bool frame_heeds(FrameSource source);

// Closes the open frame now. Only a flip or present has a surface; the others pass NULL.
void frame_end(FrameSource source, Surface *surface);

// Whether a queue label, debug group or range of this name marks a frame.
bool is_frame_label(const char *label);
bool is_frame_label_sized(const char *bytes, size_t length);

// What the user wants recorded of the frame with that number.
Detail detail_of_frame(int64_t number);

// For stream.c: when the stream opens, and in the child of a fork.
void frames_start(void);
void frames_forget(void);
