// What a program's own allocator holds, where the trace has its counters.
#pragma once

#include "analysis/memory/scope.h"

// Adds the `allocators` table, from each device's first reading at or after that time, or else its
// last.
void add_allocators(const Scope *scope, int64_t time_ns);
