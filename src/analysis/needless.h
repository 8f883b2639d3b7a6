// Which barriers could go. It judges by what a barrier itself says, and in doubt it is needed.
#pragma once

#include "analysis/lookup.h"

// Whether it hands its resource to another family of queues, or to another program.
bool changes_owner(Model *model, const BarrierRow *part);

// The lookups are of `barrier` rows by state.

// Whether it changes no layout, and only orders reads after reads of the same sort.
bool orders_only_reads(const Lookup *parts, uint64_t state);

// Whether the second is the same as the first, follows it directly and changes no layout.
bool repeats_barrier(const Lookup *parts, const EventRow *first, const EventRow *second);
