// The gaps in a GPU's work, each divided among its causes.
#pragma once

#include "analysis/training/happenings.h"

typedef enum {
    CAUSE_DATA = HOLDUP_DATA,
    CAUSE_COMMUNICATION = HOLDUP_COMMUNICATION,
    CAUSE_PAGEABLE = HOLDUP_PAGEABLE,
    CAUSE_COMPILING = HOLDUP_COMPILING,
    CAUSE_SYNCHRONISATION,
    CAUSE_LAUNCHES,
    CAUSE_QUEUED,
    CAUSE_OTHER,
    CAUSE_COUNT
} Cause;

typedef struct {
    const char *key; // part of the contract
    const char *title;
    const char *advice; // NULL where there is nothing to advise
} CauseWords;

extern const CauseWords cause_words[CAUSE_COUNT];

typedef struct {
    Span span;
    Cause cause; // that has the largest part of it
    Id frame;    // of the work that ends it
    Id call;     // the wait that it follows, or else the call that ends it
} Gap;

typedef struct {
    int64_t time_ns;
    int64_t count; // of the gaps that it has the largest part of
    Gap longest;   // among those
} CauseTotal;

typedef struct {
    CauseTotal causes[CAUSE_COUNT];
    int64_t idle_ns;
    int64_t examined_ns;
    int64_t whole_ns;   // more than that where a long selection was sampled
    Array(Gap) longest; // longest first
} Idleness;

// In time_of_work(). Reads about `most_events` at most, from stretches that are evenly spread. The
// caller frees `longest`.
Idleness idleness_of(const Selection *selection, int64_t most_events, size_t most_gaps);

// What an examined time or count comes to over the whole selection.
int64_t scaled_to_whole(const Idleness *idleness, int64_t examined);
