// Where the program runs under RenderDoc, has it capture the frames that Strobo captures, and
// names its files in the trace. Otherwise these do nothing. Safe from any thread.
#pragma once

#include "probe/core/frames.h"

// Whether this process is one of RenderDoc's own, which replays a capture.
bool renderdoc_is_replaying(void);

// Around a present and the frame_end() that follows it.
void renderdoc_before_present(void);
void renderdoc_after_present(void);

// After the frame_end() for another kind of boundary. Not from inside a Vulkan call, in which
// RenderDoc may hold the locks that it needs to start a capture.
void renderdoc_after_boundary(FrameSource source);
