#include "analysis/report.h"

#include <assert.h>
#include <inttypes.h>
#include <math.h>

Cell integer_cell(int64_t integer) {
    return (Cell){.type = integer == MISSING ? CELL_NULL : CELL_INTEGER, .integer = integer};
}

Cell id_cell(Id id) {
    return integer_cell(id ? id : MISSING);
}

Cell text_cell(const char *text) {
    return (Cell){.type = text ? CELL_TEXT : CELL_NULL, .text = text};
}

Cell real_cell(double real) {
    return (Cell){.type = isfinite(real) ? CELL_REAL : CELL_NULL, .real = real};
}

Cell rounded_cell(double real) {
    return integer_cell(fabs(real) < 9e18 ? llround(real) : MISSING);
}

Cell share_cell(int64_t part, int64_t whole) {
    return real_cell(part != MISSING && whole > 0 ? (double)part / (double)whole : NAN);
}

Cell hash_cell(Report *report, uint64_t hash) {
    return text_cell(hash ? arena_format(&report->arena, "%016" PRIx64, hash) : NULL);
}

Table *report_add_table(Report *report, const Table *model) {
    Table *table = arena_new(&report->arena, Table, 1);
    *table = *model;
    while (table->columns[table->column_count].key) {
        table->column_count++;
    }
    array_add(&report->tables, table);
    return table;
}

void table_add_cells(Table *table, const Cell *cells, size_t count) {
    assert(count == table->column_count);
    for (size_t index = 0; index < count; index++) {
        array_add(&table->cells, cells[index]);
    }
    table->row_count++;
}

size_t table_limit(Table *table, size_t count, int64_t limit) {
    size_t kept = limit > 0 && (uint64_t)limit < count ? (size_t)limit : count;
    table->omitted = count - kept;
    table->is_list = true;
    return kept;
}

bool table_has_room(Table *table, int64_t limit) {
    bool has_room = limit <= 0 || table->row_count < (uint64_t)limit;
    table->omitted += !has_room;
    table->is_list = true;
    return has_room;
}

void table_hide(Report *report, Table *table, const char *const *keys) {
    Column *columns = arena_new(&report->arena, Column, table->column_count + 1);
    for (size_t index = 0; index < table->column_count; index++) {
        columns[index] = table->columns[index];
        for (const char *const *key = keys; *key; key++) {
            columns[index].title =
                strcmp(*key, columns[index].key) == 0 ? NULL : columns[index].title;
        }
    }
    table->columns = columns;
}

void table_skip(Table *table, size_t count) {
    count = count < table->row_count ? count : table->row_count;
    if (count) {
        table->row_count -= count;
        table->omitted += count;
        table->cells.count = table->row_count * table->column_count;
        memmove(table->cells.items, table_row(table, count), table->cells.count * sizeof(Cell));
    }
}

void report_note(Report *report, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *note = arena_format_list(&report->arena, format, arguments);
    va_end(arguments);

    array_each (existing, &report->notes) {
        if (strcmp(*existing, note) == 0) {
            return;
        }
    }
    array_add(&report->notes, note);
}

void report_free(Report *report) {
    array_each (table, &report->tables) {
        array_free(&(*table)->cells);
    }
    array_free(&report->tables);
    array_free(&report->notes);
    arena_free(&report->arena);
}
