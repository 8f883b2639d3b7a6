// The things that are compared, matched across runs by their kind and name. Zero is an empty set.
#pragma once

#include "analysis/compare/estimate.h"
#include "analysis/selection.h"

// The timed kinds come first, from the most telling to the least.
typedef enum {
    SUBJECT_PASS,
    SUBJECT_PIPELINE,
    SUBJECT_COMMAND,
    SUBJECT_LABEL,
    SUBJECT_OVERALL,
    SUBJECT_MEMORY,
    SUBJECT_RESOURCE,
    SUBJECT_KINDS,
} SubjectKind;

typedef enum {
    BASE,
    NEW,
    SIDES
} SideIndex;

static inline const char *side_name(SideIndex side) {
    return side == BASE ? "base" : "new";
}

// The overall subject that passes, pipelines, commands and labels are parts of.
#define GPU_BUSY "GPU busy"

// What one run says of a subject.
typedef struct {
    Estimate estimate;
    double repeats; // how often the run, or one frame of it, pays the mean
} Measurement;

typedef Array(Measurement) Measurements;

typedef struct {
    SubjectKind kind;
    const char *name;
    Measurements sides[SIDES]; // from the runs that have it
} Subject;

// The one subject whose single values are kept. Without a name there is none.
typedef struct {
    SubjectKind kind;
    const char *name;
    Values sides[SIDES]; // of all runs
} Watched;

typedef struct {
    Arena *arena; // for the names
    Array(Subject) list;
    Map places;
    Watched watched;
} Subjects;

// The subject's place in the list, where it is added if need be.
size_t subjects_find(Subjects *subjects, SubjectKind kind, const char *name);

void subjects_record(Subjects *subjects, size_t place, SideIndex side, Measurement measurement);

// Keeps a copy of the values if they are the watched subject's.
void subjects_watch(Subjects *subjects, size_t place, SideIndex side, const Values *values);

void subjects_free(Subjects *subjects);

// Adds a run's times: for each frame if the selection has frames, and else for each execution.
void measure_times(Subjects *subjects, SideIndex side, const Selection *selection);

// Adds the most memory that a run held at once: in all, and in resources of each name.
void measure_sizes(Subjects *subjects, SideIndex side, Model *model);
