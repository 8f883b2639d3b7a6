// GPU time by the framework's operator that launched it.
#pragma once

#include "analysis/selection.h"

// Adds the `operators` table, from the selection's frames that have operators, if there are any.
void add_operator_costs(Report *report, const Selection *selection, int64_t limit);
