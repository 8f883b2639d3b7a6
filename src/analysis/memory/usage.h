// Memory in use over time.
#pragma once

#include "analysis/memory/scope.h"

// The `over_time` table: all heaps and resources together, at a few times across the run.
void add_usage_outline(const Scope *scope);
