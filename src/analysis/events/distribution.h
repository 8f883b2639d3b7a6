// Exactly how often each duration occurs. It stays small however many there are, since a million
// different durations would take the GPU over eight minutes. Zero is empty.
#pragma once

#include "analysis/report.h"
#include "base/map.h"

typedef struct {
    int64_t duration_ns;
    int64_t count;
    int64_t shorter; // how many took less
} Occurrence;

typedef struct {
    Map counts;
    Array(Occurrence) sorted;
    int64_t count;
    int64_t total_ns;
} Distribution;

// For a duration from 0 up.
void distribution_add(Distribution *distribution, int64_t duration_ns);

// Due after the last has been added, and before the questions below.
void distribution_finish(Distribution *distribution);

// The duration at a rank from 1, the shortest first; MISSING if there are none.
int64_t duration_at_rank(const Distribution *distribution, int64_t rank);

// The sum of the shortest `count`.
int64_t total_of_shortest(const Distribution *distribution, int64_t count);

// The `histogram` table, whose bins are bounded by 1, 2, 5, 10, 20 ns and so on.
void add_histogram(Report *report, const Distribution *distribution);

void distribution_free(Distribution *distribution);
