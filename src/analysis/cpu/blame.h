// Which of the program's own functions a stretch of time went to. Time in libc, a driver or another
// of the system's libraries goes to the function that called into it.
#pragma once

#include "analysis/cpu/profile.h"

// The costliest in a span, as in "load_level < update, waiting in read"; NULL if nothing is known.
const char *culprit_of(const CpuScope *scope, Span span, Arena *arena);

// The `functions` table, with at most `limit` rows.
void add_blames(Report *report, const CpuScope *scope, const Coverage *time, const char *title,
                int64_t limit);
