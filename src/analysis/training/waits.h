// The operators in which a thread waits for the GPU.
#pragma once

#include "analysis/selection.h"

// Adds the `waits` table, if any does.
void add_operator_waits(Report *report, const Selection *selection, int64_t limit);
