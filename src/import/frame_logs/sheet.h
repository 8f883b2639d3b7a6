// A table in text, as a program wrote it or as a spreadsheet saved it again: with any of the usual
// separators, line ends and decimal marks, and with title rows above the header.
#pragma once

#include "base/arena.h"
#include "base/array.h"
#include "import/importer.h"

typedef Array(char *) Fields;

typedef struct {
    Import *import;
    Arena arena;
    Block unread;
    Array(char) line;
    size_t line_number;
    bool line_ended;
    bool after_return;

    Fields preamble; // the lines above the header
    Fields header;
    Fields cells; // of the current row
    char separator;
    char decimal_mark; // 0 until a number shows it
    size_t row_count;

    bool cut;    // the last row was incomplete, and is left out
    bool failed; // the import's error says why, and no more rows come
} Sheet;

// Reads up to the first line that `is_header` accepts. sheet_close() is due either way.
bool sheet_open(Sheet *sheet, Import *import, bool (*is_header)(const Sheet *));
void sheet_close(Sheet *sheet);

// The column with the first of the names, as in "FrameTime|MsBetweenAppStart", that the header has;
// else NO_COLUMN. Case, spaces and punctuation do not count.
int sheet_column(const Sheet *sheet, const char *names);

// The value under that name in a small table above the header, or NULL.
const char *sheet_fact(Sheet *sheet, const char *name);

bool sheet_next_row(Sheet *sheet);

// NULL for NO_COLUMN, an empty cell, NA and the like.
const char *sheet_text(const Sheet *sheet, int column);

// The cell times 10 to the power `shift`; MISSING where sheet_text() is NULL, or on failure.
int64_t sheet_number(Sheet *sheet, int column, int shift);

// The same, for a cell that may not be below zero.
int64_t sheet_duration(Sheet *sheet, int column, int shift);

// Fails the sheet with a message that names the line, the cell and what is wrong with it.
void sheet_reject(Sheet *sheet, int column, const char *fault);
