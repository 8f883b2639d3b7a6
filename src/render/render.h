// Reports as text, JSON and CSV. Users' text stays text in each. Safe from any thread.
#pragma once

#include "analysis/report.h"

#include <stdio.h>

// For people: aligned, with units. Tables without rows, and columns without values, are left out.
void render_text(FILE *output, const Report *report);

// One object: each table under its key, as an array of objects or as one object, and `notes`.
void render_json(FILE *output, const Report *report);

// Each table as a header and rows, with an empty line between tables. It has no place for notes.
void render_csv(FILE *output, const Report *report);

// Single rows, for output that is too large to hold.
void render_json_row(FILE *output, const Column *columns, const Cell *cells);
void render_csv_header(FILE *output, const Column *columns);
void render_csv_row(FILE *output, const Column *columns, const Cell *cells);

// The shortest digits that read back as the same number.
void render_real(FILE *output, double real);

// A cell as text shows it, escaped for a terminal.
const char *render_cell(Arena *arena, Cell cell, Unit unit);

// Whether people are shown a column: it has a title, and a value in some row.
bool is_column_shown(const Table *table, size_t column);
