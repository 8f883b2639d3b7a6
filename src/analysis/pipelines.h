// Pipelines ranked by the GPU time of their work.
#pragma once

#include "analysis/selection.h"

// Both add the `pipelines` table, of at most `limit` rows. The first keeps its text narrow.
void add_pipeline_costs(Report *report, const Selection *selection, int64_t limit);
void add_pipeline_details(Report *report, const Selection *selection, int64_t limit);
