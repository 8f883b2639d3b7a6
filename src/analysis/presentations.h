// The moments at which the driver says that a selection's surface showed a new image.
#pragma once

#include "analysis/selection.h"

typedef Array(PresentationRow) Presentations;

// In order of time, from a little before the selection's frames to a little after them. None if the
// driver gave none. The caller frees them.
Presentations presentations_around(const Selection *selection);
