// What each queue was given, how busy it was, and how long its work waited to start.
#pragma once

#include "analysis/selection.h"

// The `queues` table.
void add_queues(Report *report, const Selection *selection);
