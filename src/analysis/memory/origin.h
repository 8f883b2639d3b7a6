// Where in the program an object was made: its stack, and the frame that reports show for it.
#pragma once

#include "analysis/report.h"
#include "base/map.h"
#include "model/model.h"

typedef struct {
    const StackFrameRow *shown; // the first frame outside allocators and runtimes
    uint64_t lines;             // alike for stacks through the same source lines
    uint64_t functions;         // alike for stacks through the same functions, in any build
} Origin;

typedef struct {
    Model *model;
    Array(Origin) all;
    Map places; // in `all`, from 1, by stack
} Origins;

Origins origins_of(Model *model);
void origins_free(Origins *origins);

// All zero for an unknown stack.
Origin origin_of(const Origins *origins, Id stack);

// As in "terrain.c:42"; the module where there is no line. NULL for an unknown stack.
const char *origin_where(const Origins *origins, Id stack, Arena *arena);

// The last columns of a table that says where things were made.
// clang-format off
#define ORIGIN_COLUMNS                                                                       \
    {"stack", NULL, UNIT_PLAIN}, {"file", NULL, UNIT_TEXT}, {"line", NULL, UNIT_PLAIN},      \
    {"where", "Made at", UNIT_TEXT}, {"function", "In", UNIT_TEXT}
// clang-format on

typedef struct {
    Cell stack, file, line, where, function;
} OriginCells;

OriginCells origin_cells(const Origins *origins, Id stack, Report *report);
#define ORIGIN_CELLS(cells) \
    (cells).stack, (cells).file, (cells).line, (cells).where, (cells).function

// A table for add_stack_frames().
Table *add_stack_table(Report *report, const char *key, const char *title);
void add_stack_frames(Report *report, Table *table, Model *model, Id stack);
