// A window's events, calls and zones at the level of detail that it needs: from the zoom levels in
// the index wherever those are as fine as its cells, and from the rows elsewhere, of which few fit
// in any window.
#pragma once

#include "model/model.h"
#include "trace/digest/pieces.h"

// Adds everything that touches the merger's span to it.
void merge_window(Model *model, Merger *merger);
