// The rows of a table that belong in an export, and their values.
#pragma once

#include "export/export.h"

typedef struct {
    Export *export;
    Cursor cursor;
    int frame_column; // NO_COLUMN unless rows are chosen by their frame
} ExportCursor;

// Under --frames: those frames and their work, and of the rest what touches their time.
ExportCursor export_cursor_open(Export *export, TableId table);
const void *export_cursor_next(ExportCursor *cursor);
void export_cursor_close(ExportCursor *cursor);

// As in: each_exported (row, export, TABLE_EVENT) { ... }
#define each_exported(row, export, table)                                                   \
    for (ExportCursor row##_cursor                                                          \
         __attribute__((cleanup(export_cursor_close))) = export_cursor_open(export, table), \
         *row##_open = &row##_cursor;                                                       \
         row##_open; row##_open = NULL)                                                     \
        for (const void *row; (row = export_cursor_next(row##_open));)

// A row's values, as SQL gives them. Texts last until the next row is read into it.
typedef struct {
    Cell cells[MAX_COLUMNS];
    char hashes[MAX_COLUMNS][17];
} RowCells;

void read_cells(RowCells *cells, const Model *model, TableId table, const void *row);
