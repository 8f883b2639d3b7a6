// Changes as the tables of a report.
#pragma once

#include "analysis/compare/changes.h"

typedef struct {
    bool by_frame;
    bool all; // also what did not change
    int64_t limit;
    Watched watched;
} Listing;

// Reads --distribution, which names a table and one of its rows.
bool read_watched(const Arguments *arguments, Watched *watched, Error *error);

// One table for each kind of subject.
void add_change_tables(Report *report, const Changes *changes, const Listing *listing);
