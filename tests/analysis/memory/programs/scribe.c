// Writes the trace that stdin spells out to stdout. Each line is a table's name and then, after
// tabs, COLUMN=VALUE for each column that is not NULL.
#include "trace/writer.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static bool write_line(TraceWriter *writer, char *line) {
    TableId table = schema_find_table(strsep(&line, "\t\n"));
    if (table == TABLE_COUNT) {
        return false;
    }

    const TableSchema *schema = &table_schemas[table];
    int64_t row[MAX_COLUMNS];
    for (int column = 0; column < schema->column_count; column++) {
        row[column] = null_of(schema->columns[column].type);
    }

    for (char *value; (value = strsep(&line, "\t\n")) && *value;) {
        int column = schema_find_column(table, strsep(&value, "="));
        if (column == NO_COLUMN || !value) {
            return false;
        }
        bool is_text = schema->columns[column].type == COLUMN_TEXT;
        row[column] = is_text ? trace_text(writer, value) : strtoll(value, NULL, 10);
    }
    trace_write_row(writer, table, row);
    return true;
}

int main(void) {
    TraceWriter *writer = trace_writer_create(STDOUT_FILENO);
    bool understood = true;
    for (char line[4096]; understood && fgets(line, sizeof line, stdin);) {
        understood = write_line(writer, line);
    }

    Error error;
    return trace_writer_close(writer, &error) && understood ? EXIT_SUCCESS : EXIT_FAILURE;
}
