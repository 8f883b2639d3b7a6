// The labels around each event, as in "shadows / cascade 0". Equal paths are one object.
#pragma once

#include "analysis/selection.h"

typedef struct {
    Id parent;
    Text label;       // 0 unless it is a label
    const char *path; // NULL until it is asked for
} PathNode;

typedef struct {
    Model *model;
    Arena arena;
    Array(PathNode) nodes;
    Map places; // + 1, by event id
    Map uses;   // by a label's text
    Map known;  // paths, by their last step
} Paths;

Paths paths_of(const Selection *selection);
void paths_free(Paths *paths);

// The path that ends with the event's own name. A label that is used only once has its numbers
// folded, so that "frame 17" and "frame 18" are the same.
const char *path_of(Paths *paths, const EventRow *event);
