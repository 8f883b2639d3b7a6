// Which of the program's own functions a stretch of time went to. Time in libc, a driver or another
// of the system's libraries goes to the function that called into it.
#pragma once

#include "analysis/cpu/profile.h"

// The texts are the model's or the arena's.
typedef struct {
    const char *function; // NULL for time without a stack
    const char *inside;   // where most of that time was, if in a library
    const char *callers;  // those of that path, nearest first; may be NULL
    const char *file;
    Id thread;
    ThreadState state;
    int64_t time_ns;
} Blame;

typedef Array(Blame) Blames;

// Costliest first. The caller frees the array.
Blames blame_time(const CpuScope *scope, const Coverage *time, Arena *arena);

// The costliest in a span, as in "load_level < update, waiting in read"; NULL if nothing is known.
const char *culprit_of(const CpuScope *scope, Span span, Arena *arena);

// The `functions` table, with at most `limit` rows.
void add_blames(Report *report, const CpuScope *scope, const Coverage *time, const char *title,
                int64_t limit);
