// One API running inside another, as Vulkan does under Zink.
#pragma once

#include "wire/schema.h"

// The outer API brackets the calls in which its driver may make an inner device. Both are about
// the calling thread. Setting returns the value before; 0 is none.
Id set_enclosing_device(Id device);
Id enclosing_device(void);

// Whether the program has had the outer API turn its viewports over, as glClipControl() can. This
// is about the whole process, since a driver may draw on a thread of its own.
void set_enclosing_turns_viewports(bool turns);
bool enclosing_turns_viewports(void);
