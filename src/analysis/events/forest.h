// A selection's events, held in memory and arranged under each other.
#pragma once

#include "analysis/events/sieve.h"

#define GROUPINGS "marker|command_buffer|pipeline|state"

typedef enum {
    BY_MARKER,
    BY_COMMAND_BUFFER,
    BY_PIPELINE,
    BY_STATE
} Grouping;

// Nodes refer to each other by place. Place 0 is the root, which as a link also means none.
typedef struct {
    EventRow event; // of kind EVENT_GROUP in a node that sums up its children
    Id target;      // of the pass that it is or is in
    size_t parent;
    size_t first_child;
    size_t next_sibling;
    size_t children;
    bool holds_events; // in the trace, whatever the grouping
    bool shown;
} Node;

typedef struct {
    Array(Node) nodes;
    bool cut_short; // the selection has more events than are held
} Forest;

// Links the events that pass the sieve, and those that they lie in. The caller frees the nodes.
Forest forest_grow(Sieve *sieve, Grouping grouping);
