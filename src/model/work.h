// When the GPU worked on the events of a scope, overlaps counted once.
//
// The total is always exact. So is each moment, unless the scope has over half a million events
// that are mostly outermost, as a stream of kernels is: the coverage is then porous. A scope that
// is asked `quickly` is so from 100,000.
#pragma once

#include "model/scope.h"
#include "model/spans.h"

// Finished, and the caller's to free. Events count whole, even where they outlast the scope's time.
Coverage gpu_work(const EventScope *scope);

// The total of that alone, in little memory. MISSING if none of the work is timed.
int64_t gpu_busy_time(const EventScope *scope);

// How much of each window that covers, in little memory too. False if none of the work is timed.
bool gpu_busy_within(const EventScope *scope, const Spans *windows, int64_t *busy_ns);

// The steps of gpu_work(), for a caller that takes the bursts in groups.

// In no order. They may overlap. Only if asked do they all name their queues, which can take
// longer.
Bursts list_bursts(const EventScope *scope, bool by_queue);

// Of all the scope's bursts, which it frees.
Coverage cover_bursts(const EventScope *scope, Bursts *bursts);

// Adds bursts that are in order of start to a coverage, which is then yet to be indexed. They must
// be all that the scope has, since where porous ones overlap, its events are read in their place.
void settle_bursts(const EventScope *scope, const Burst *bursts, size_t count, Coverage *work);
