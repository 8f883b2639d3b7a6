// The leak search: sorts each group's members into classes.
#pragma once

#include "analysis/memory/growth.h"
#include "analysis/memory/point.h"

// CLASS(CONSTANT, key, title), in the order of the report.
#define LEAK_CLASSES(CLASS)                                                 \
    CLASS(GROWING, "growing", "Growing")                                    \
    CLASS(UNDESTROYED, "undestroyed", "Undestroyed when their device went") \
    CLASS(ALIVE_AT_END, "alive_at_end", "Alive at the end")                 \
    CLASS(LEVELLED, "levelled", "Grew and levelled off, as caches do")      \
    CLASS(ONLY_LATER, "only_later", "Only at the later point")              \
    CLASS(IN_BOTH, "in_both", "At both points")                             \
    CLASS(ONLY_BASE, "only_base", "Only at the base")                       \
    CLASS(SURVIVORS, "survivors", "Made between the points, and still alive")

#define AS_LEAK_CLASS(constant, key, title) CLASS_##constant,
typedef enum {
    LEAK_CLASSES(AS_LEAK_CLASS) CLASS_COUNT
} LeakClass;

typedef enum {
    SEARCH_WHOLE_RUN,
    SEARCH_TWO_POINTS,
    SEARCH_THREE_POINTS,
} SearchKind;

typedef enum {
    VERDICT_NOT_GROWING,
    VERDICT_GROWING,
    VERDICT_UNDECIDED,
} LeakVerdict;

// The members of one group that are in one class.
typedef struct {
    Members members;
    Growth growth;
    int64_t never_freed;
} Suspect;

typedef Array(Suspect) Suspects;

typedef struct {
    SearchKind kind;
    Point from;
    Point to;
    Point alive_at;
    Course course;
    Suspects classes[CLASS_COUNT];
    LeakVerdict verdict;
} LeakSearch;

// Searches as the question's options say. leak_search_free() is due even after a failure.
bool leak_search_run(LeakSearch *search, const Scope *scope);
void leak_search_free(LeakSearch *search);

// Whether a search of this kind fills that class.
bool leak_search_has(const LeakSearch *search, LeakClass category);
