// Writes the trace that tests/support/scribe.py dictates: scribe FILE < ROWS
//
// A row is a table's name, then each column's name and value. Fields end with 0x1f, rows with 0x1e.
#include "trace/writer.h"

#include <assert.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>

#define FIELD_END "\x1f"
#define ROW_END 0x1e

static void write_row(TraceWriter *writer, char *fields) {
    TableId table = schema_find_table(strsep(&fields, FIELD_END));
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
        row[column] = schema->columns[column].type == COLUMN_TEXT ? trace_text(writer, value)
                                                                  : strtoll(value, NULL, 10);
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
