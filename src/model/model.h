// A trace as finished tables: names and ends applied to their objects, frames measured.
//
// Small tables are loaded whole, on first use, with each_row() or model_find(). Events, calls and
// counters can be larger than memory and are read with each_scanned(). One thread at a time.
#pragma once

#include "trace/reader.h"

typedef struct Model Model;

Model *model_open(const char *path, Error *error);

// For a trace that has no path of its own. Takes over the descriptor; `name` is for messages.
Model *model_open_descriptor(int descriptor, const char *name, Error *error);

// The same trace for another thread.
Model *model_open_again(const Model *opened, Error *error);

void model_close(Model *model);

// Takes in what a running recording has added. If true, rows and cursors from before are invalid.
bool model_refresh(Model *model);

// Spares a model the time and memory of frames of its own, unless it has them already. The lender
// is the same trace, is not in use during the call, is never refreshed and is closed later.
void model_borrow_frames(Model *model, Model *lender);

const char *model_name(const Model *model);
Trace *model_trace(Model *model);

// As trace_text_of() and trace_find_text().
const char *model_text(const Model *model, Text text);
Text model_find_text(Model *model, const char *text);

// The last value stored under a key of the `meta` table, or NULL.
const char *model_meta(Model *model, const char *key);

// The rows belong to the model.
typedef struct {
    void *items;
    size_t count;
} Rows;

Rows model_rows(Model *model, TableId table);
const void *model_find_row(Model *model, TableId table, Id id);

// The row with that id, or NULL.
#define model_find(model, Row, id) ((const Row *)model_find_row(model, TABLE_OF(Row), id))

// As in: each_row (QueueRow, queue, model) { ... }
#define each_row(Row, row, model)                                             \
    for (const Row *row = model_rows(model, TABLE_OF(Row)).items,             \
                   *row##_end = row + model_rows(model, TABLE_OF(Row)).count; \
         row < row##_end; row++)

// Whether a queue's device runs inside another one, whose events already stand for its work.
// Totals leave such queues out.
bool model_queue_is_nested(Model *model, Id queue);
