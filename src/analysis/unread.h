// Render targets that passes store although nothing can read them.
//
// A trace does not show what shaders sample, so this goes by what would make a read possible at any
// time in the run: a pass that loads the image, or a usage together with a layout that allows one.
#pragma once

#include "analysis/lookup.h"

// Whether a pass with this attachment writes its result to memory.
bool is_stored(Model *model, const AttachmentRow *attachment);

// A set of resource ids, for the caller to free.
Map find_unread_targets(Model *model);
