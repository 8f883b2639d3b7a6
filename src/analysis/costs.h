// Where GPU time goes: rankings of passes, labels and kinds of work.
#pragma once

#include "analysis/selection.h"

// Each adds one table, of at most `limit` rows.
void add_pass_costs(Report *report, const Selection *selection, int64_t limit);
void add_label_costs(Report *report, const Selection *selection, int64_t limit);
void add_command_costs(Report *report, const Selection *selection, int64_t limit);

// Narrows a selection to the frames that say most about pipelines: those with their draws timed,
// if there are any, and else the steady ones. `report` is for notes, and may be NULL.
void selection_keep_for_pipelines(Selection *selection, Report *report);
