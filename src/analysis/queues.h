// What each queue was given, how busy it was, and how long its work waited to start.
#pragma once

#include "analysis/selection.h"

// The `queues` table.
void add_queues(Report *report, const Selection *selection);

// As selection_gpu_busy(), without what reaches beyond the selection's time.
int64_t gpu_busy_within(const Selection *selection);
