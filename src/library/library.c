#include "strobo/trace.h"

#include "export/rows.h"
#include "import/import.h"

struct StroboTrace {
    Model *model;
};

struct StroboRows {
    Cursor cursor;
    RowCells values;
};

StroboTrace *strobo_trace_open(const char *path, char *message, size_t size) {
    Error error = {0};
    Model *model = import_open(path, NULL, &error);
    if (!model) {
        snprintf(message, size, "%s", error.cause);
        return NULL;
    }

    StroboTrace *trace = allocate(1, sizeof *trace);
    trace->model = model;
    return trace;
}

void strobo_trace_close(StroboTrace *trace) {
    if (trace) {
        model_close(trace->model);
        free(trace);
    }
}

bool strobo_trace_is_whole(StroboTrace *trace) {
    TraceHealth health = trace_health(model_trace(trace->model));
    return health.complete && !health.damaged_parts && !model_meta(trace->model, "cut_short");
}

const char *strobo_table_name(int index) {
    for (TableId table = 0; table < TABLE_COUNT; table++) {
        if (is_exported(table) && index-- == 0) {
            return table_schemas[table].name;
        }
    }
    return NULL;
}

StroboRows *strobo_rows_open(StroboTrace *trace, const char *table) {
    TableId id = schema_find_table(table);
    if (id == TABLE_COUNT) {
        return NULL;
    }

    StroboRows *rows = allocate(1, sizeof *rows);
    rows->cursor = cursor_open(trace->model, id, NULL);
    return rows;
}

bool strobo_rows_next(StroboRows *rows) {
    const void *row = cursor_next(&rows->cursor);
    if (row) {
        read_cells(&rows->values, rows->cursor.model, rows->cursor.table, row);
    }
    return row;
}

void strobo_rows_close(StroboRows *rows) {
    if (rows) {
        cursor_close(&rows->cursor);
        free(rows);
    }
}

int strobo_column(const StroboRows *rows, const char *name) {
    return schema_find_column(rows->cursor.table, name);
}

const char *strobo_column_name(const StroboRows *rows, int column) {
    const TableSchema *schema = &table_schemas[rows->cursor.table];
    return column >= 0 && column < schema->column_count ? schema->columns[column].name : NULL;
}

StroboType strobo_type(const StroboRows *rows, int column) {
    static const StroboType types[] = {[CELL_NULL] = STROBO_NULL,
                                       [CELL_INTEGER] = STROBO_INTEGER,
                                       [CELL_REAL] = STROBO_REAL,
                                       [CELL_TEXT] = STROBO_TEXT};
    return strobo_column_name(rows, column) ? types[rows->values.cells[column].type] : STROBO_NULL;
}

int64_t strobo_integer(const StroboRows *rows, int column) {
    return strobo_type(rows, column) == STROBO_INTEGER ? rows->values.cells[column].integer : 0;
}

double strobo_real(const StroboRows *rows, int column) {
    return strobo_type(rows, column) == STROBO_REAL ? rows->values.cells[column].real : 0;
}

const char *strobo_text(const StroboRows *rows, int column) {
    return strobo_type(rows, column) == STROBO_TEXT ? rows->values.cells[column].text : NULL;
}
