// What the trace says of processes that work together.
#pragma once

#include "base/map.h"
#include "model/model.h"

// MISSING for a process without one.
int64_t rank_of(Model *model, Id process);

// The ids of the pipelines that exchange data with other processes, as a set for the caller to
// free.
Map communicating_pipelines(Model *model);
