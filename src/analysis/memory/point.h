// A POINT: a moment of the run, as users name it. What happened at that very time is included.
#pragma once

#include "analysis/memory/scope.h"

typedef struct {
    const char *text;
    int64_t time_ns;
} Point;

#define AT_OPTION                                                             \
    {                                                                         \
        .name = "at", .value = "POINT",                                       \
        .help = "start, end, peak (the default), frame:N, 2.5s or a snapshot" \
    }

// The point that an option names, or else `fallback`.
bool argument_point(const Scope *scope, const char *option, const char *fallback, Point *point);

// --from and --to, which are the start and the end by default, and must be in that order.
bool argument_span(const Scope *scope, Point *from, Point *to);

// A table for add_point(), to say which moments a report compares.
Table *add_points_table(Report *report);
void add_point(Table *table, const Scope *scope, const char *role, Point point);
