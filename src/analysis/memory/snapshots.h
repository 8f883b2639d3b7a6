// Named moments: those in the trace, and those that a user added, in FILE.snapshots beside it.
#pragma once

#include "base/arena.h"
#include "base/array.h"
#include "model/model.h"

#define SNAPSHOTS_ENDING ".snapshots"

typedef struct {
    const char *name;
    int64_t time_ns;
    bool added; // by a user, after the run
} Snapshot;

typedef Array(Snapshot) Snapshots;

// In time order. The caller frees the array; names live in the model or the arena.
Snapshots snapshots_of(Model *model, Arena *arena);

// These change the file beside the trace, and never the trace.
bool snapshot_add(Model *model, const char *name, int64_t time_ns, Error *error);
bool snapshot_remove(Model *model, const char *name, Error *error);
