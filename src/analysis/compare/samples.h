// How one subject's times are distributed on each side.
#pragma once

#include "analysis/compare/subjects.h"

// Adds the tables `spread` and `distribution` for the watched subject, whose values it sorts.
void add_sample_tables(Report *report, Watched *watched);
