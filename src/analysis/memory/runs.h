// The memory of two separate runs, matched by kind, name and the functions that made it.
#pragma once

#include "analysis/view.h"

// Adds the `points` and `changes` tables to the newer run's question, which may have --at, --group
// and the filters of the `leaks` view. The report must outlive neither model.
bool compare_memory(const Question *newer, Model *base);
