// How a run went: how long it took, how it ended, what was lost and what capture cost.
#pragma once

#include "analysis/report.h"
#include "model/model.h"

int64_t run_duration(Model *model);

// The one that lasted, since Wine and many engines first open others just to look at them. Of one
// process, or of any for 0. May be NULL.
const DeviceRow *main_device(Model *model, Id process);

// As in "exited with status 0". NULL if nothing is known, as for another tool's file.
const char *run_ending(Model *model, Arena *arena);

// A warning that the file is cut or damaged, or NULL. Due after reading, which may find damage.
const char *run_damage(Model *model, Arena *arena);

// The `losses` and `overhead` tables, and the probe's notices as notes.
void add_losses(Report *report, Model *model);
void add_overhead_table(Report *report, Model *model);
void add_notices(Report *report, Model *model);
