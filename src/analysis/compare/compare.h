// What changed between two sets of runs, and whether that should fail a build.
// docs/compare.md explains the statistics.
#pragma once

#include "analysis/view.h"

typedef struct {
    Model *const *runs;
    size_t count; // at least 1
} Side;

typedef struct {
    Side base;
    Side new;

    // Any of COMPARE_OPTIONS. `frames` applies to every run.
    const Arguments *arguments;
} Comparison;

typedef enum {
    VERDICT_NONE, // no limit was given
    VERDICT_PASSED,
    VERDICT_FAILED,
    VERDICT_UNDECIDED,
} Verdict;

// clang-format off
#define COMPARE_OPTIONS                                                                           \
    {.name = "fail-above", .value = "PERCENT",                                                    \
     .help = "exit 1 if anything got this much slower; 3 if the data cannot tell"},               \
    {.name = "frames", .value = "A-B", .help = "only these frames of each run"},                  \
    {.name = "limit", .value = "N", .help = "at most N rows in each list"},                       \
    {.name = "distribution", .value = "TABLE:NAME",                                               \
     .help = "also show how one row's times spread, as in 'overall:frame time'"},                 \
    {.name = "all", .help = "also list what did not change"}
// clang-format on

// Fills an empty report, which must be freed either way. It may outlive the models,
// but not the arguments.
bool compare_runs(const Comparison *comparison, Report *report, Verdict *verdict, Error *error);
