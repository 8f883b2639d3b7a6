// The registry of views. Each answers one question about a model, for every front end alike.
#pragma once

#include "analysis/code/views.h"
#include "analysis/counters/views.h"
#include "analysis/cpu/views.h"
#include "analysis/memory/views.h"
#include "analysis/pictures/views.h"
#include "analysis/report.h"
#include "analysis/timeline/views.h"
#include "analysis/training/views.h"
#include "base/arguments.h"
#include "model/model.h"

typedef struct {
    Model *model;
    Model *base; // the other run, for a view that compares two
    const Arguments *arguments;
    int64_t limit;  // the most rows wanted in a list, counting those before the offset; 0 for all
    int64_t offset; // view_run() drops so many rows from each list
    Report *report;
    Error *error;
} Question;

typedef struct {
    const char *name; // part of the contract
    const char *summary;
    const Option *options; // besides view_options; may be NULL
    bool (*answer)(const Question *question);
} View;

// In the order of the help. VIEW(name) stands for `const View name_view`.
#define VIEWS(VIEW)      \
    VIEW(summary)        \
    VIEW(findings)       \
    VIEW(frames)         \
    VIEW(workload)       \
    VIEW(hitches)        \
    VIEW(vsync)          \
    VIEW(passes)         \
    VIEW(spread)         \
    VIEW(labels)         \
    VIEW(commands)       \
    VIEW(expensive)      \
    VIEW(pipelines)      \
    VIEW(pipeline)       \
    VIEW(compiles)       \
    VIEW(barriers)       \
    VIEW(state)          \
    VIEW(targets)        \
    VIEW(events)         \
    VIEW(tree)           \
    VIEW(event)          \
    VIEW(calls)          \
    VIEW(zone)           \
    VIEW(system)         \
    COUNTER_VIEWS(VIEW)  \
    CODE_VIEWS(VIEW)     \
    TRAINING_VIEWS(VIEW) \
    CPU_VIEWS(VIEW)      \
    PICTURE_VIEWS(VIEW)  \
    MEMORY_VIEWS(VIEW)   \
    TIMELINE_VIEWS(VIEW)

#define AS_VIEW_DECLARATION(name) extern const View name##_view;
VIEWS(AS_VIEW_DECLARATION)

// Ends with NULL.
extern const View *const views[];

// The options that every view takes.
extern const Option view_options[];

const View *find_view(const char *name, Error *error);

// The question's limit, for a list that has `usual` rows unless more are asked for.
int64_t limit_or(const Question *question, int64_t usual);

// Reads --time as the argument_*() functions read theirs.
bool argument_times(const Arguments *arguments, Range *times, Error *error);

// Fails on an argument that is neither the view's nor among the front end's `own` options.
bool view_check_options(const View *view, const Arguments *arguments, const Option *own,
                        Error *error);

// Fills an empty report, which must be freed either way and must not outlive the model.
bool view_run(const View *view, Model *model, const Arguments *arguments, Report *report,
              Error *error);

// The same for a question that lacks only its limit and offset.
bool view_ask(const View *view, Question question);
