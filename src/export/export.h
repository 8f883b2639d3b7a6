// Writes a trace for other tools. Large tables are read a chunk at a time, so memory does not grow
// with their length. One thread at a time.
#pragma once

#include "analysis/selection.h"
#include "base/progress.h"

#include <stdio.h>

typedef struct {
    Model *model;
    const Arguments *arguments; // `frames`, with `process` and `surface`, narrows the export
    Progress *progress;

    // Filled in by export_begin().
    Selection selection;
    bool narrowed;
    size_t rows_read;
    size_t row_count;
} Export;

// export_end() is due even after a failure.
bool export_begin(Export *export, Error *error);
void export_end(Export *export);

// Whether a table is exported. Renamings and retirements are in the rows that they amend.
static inline bool is_exported(TableId table) {
    return table != TABLE_RENAME && table != TABLE_RETIRE;
}

// The caller checks the stream for errors.
void export_perfetto(Export *export, FILE *output);
void export_chrome(Export *export, FILE *output);
void export_html(Export *export, FILE *output);
void export_csv(Export *export, TableId table, FILE *output);

// Into an empty file.
bool export_sqlite(Export *export, const char *path, Error *error);
