// The threads and queues that a timeline shows, and what it calls them.
#pragma once

#include "analysis/selection.h"
#include "trace/digest/pieces.h"

// Adds the `tracks` table: the selection's surface, then every thread, then every queue.
void add_tracks(Report *report, const Selection *selection);

// A thread's own name, or else one made from its number.
const char *thread_track_name(Model *model, Arena *arena, Id thread);

const char *band_name(Band band);
