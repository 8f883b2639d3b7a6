// The barriers that a program recorded, and those that its passes imply.
#pragma once

#include "analysis/lookup.h"
#include "analysis/selection.h"
#include "analysis/tally.h"

// The tallies are ranked, and grouped by name, label and state.
typedef struct {
    Lookup parts;   // `barrier` rows by state
    Tally own;      // a group's `extra` counts its needless members
    Tally needless; // those members
    Tally implied;  // passes, as if untimed: their barriers have no time of their own
} Barriers;

Barriers survey_barriers(const Selection *selection);
void barriers_free(Barriers *barriers);

// Why those of the barriers with this state that are needless are so.
const char *why_needless(const Barriers *barriers, uint64_t state);

// The `parts` table, and a barrier's rows in it. `number` is what a list calls it, or MISSING.
Table *add_parts_table(Report *report);
void add_barrier_parts(Table *table, const Lookup *parts, uint64_t state, int64_t number);
