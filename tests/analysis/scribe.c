// Writes the trace that tests/support/scribe.py dictates: scribe FILE < ROWS
//
// A row is a table's name, then each column's name and value. Fields end with 0x1f, rows with 0x1e.
// The row `blob` has a hash and a file's path for its fields.
#include "trace/writer.h"

#include <assert.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>

#define FIELD_END "\x1f"
#define ROW_END 0x1e

static int64_t parse(TraceWriter *writer, ColumnType type, const char *text) {
    if (type == COLUMN_REAL) {
        return row_get(&(double){strtod(text, NULL)}, 0);
    }
    return type == COLUMN_TEXT ? trace_text(writer, text) : strtoll(text, NULL, 10);
}

static void write_blob(TraceWriter *writer, char *fields) {
    static char bytes[1 << 20];
    uint64_t hash = strtoull(strsep(&fields, FIELD_END), NULL, 10);
    FILE *file = fopen(strsep(&fields, FIELD_END), "rb");
    assert(file);
    trace_write_blob(writer, hash, bytes, fread(bytes, 1, sizeof bytes, file));
    fclose(file);
}

static void write_row(TraceWriter *writer, char *fields) {
    const char *name = strsep(&fields, FIELD_END);
    if (strcmp(name, "blob") == 0) {
        write_blob(writer, fields);
        return;
    }

    TableId table = schema_find_table(name);
    assert(table != TABLE_COUNT);
    const TableSchema *schema = &table_schemas[table];

    int64_t row[MAX_COLUMNS];
    for (int column = 0; column < schema->column_count; column++) {
        row[column] = null_of(schema->columns[column].type);
    }
    while (*fields != ROW_END) {
        int column = schema_find_column(table, strsep(&fields, FIELD_END));
        const char *value = strsep(&fields, FIELD_END);
        assert(column != NO_COLUMN);
        row[column] = parse(writer, schema->columns[column].type, value);
    }
    trace_write_row(writer, table, row);
}

int main(int count, char **arguments) {
    assert(count == 2);
    TraceWriter *writer = trace_writer_create(open(arguments[1], O_RDWR | O_CREAT | O_TRUNC, 0600));

    char *line = NULL;
    size_t room = 0;
    while (getdelim(&line, &room, ROW_END, stdin) > 0) {
        write_row(writer, line);
    }
    free(line);

    Error error;
    return trace_writer_close(writer, &error) ? EXIT_SUCCESS : EXIT_FAILURE;
}
