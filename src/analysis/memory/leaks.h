// What other analyses and the command line need of the `leaks` view.
#pragma once

#include "analysis/memory/search.h"

// A group of objects that keeps growing.
typedef struct {
    const char *kind;
    const char *name;  // may be NULL
    const char *where; // as in "terrain.c:42"; may be NULL
    Id example;
    int64_t count;
    int64_t bytes;          // may be MISSING
    double bytes_per_frame; // NAN without frames
    double bytes_per_second;
} Leak;

typedef Array(Leak) Leaks;

// Over the whole run, fastest first. The caller frees the array; texts are the model's or arena's.
Leaks find_growing(Model *model, Arena *arena);

// The verdict in a report that the `leaks` view has filled.
LeakVerdict leak_verdict(const Report *report);
