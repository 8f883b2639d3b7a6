// Which barriers could go. It judges by what a barrier itself says, and in doubt it is needed.
#pragma once

#include "analysis/lookup.h"

// Whether it hands its resource to another family of queues, or to another program.
bool changes_owner(Model *model, const BarrierRow *part);

// The lookups are of `barrier` rows by state.

// Whether it changes no layout, and only orders reads after reads of the same sort.
bool orders_only_reads(const Lookup *parts, uint64_t state);

// Whether one that directly follows another just like it is needless: it changes no layout.
bool is_needless_twice(const Lookup *parts, uint64_t state);
