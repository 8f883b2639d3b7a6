#include "base/escape.h"
#include "render/render.h"

#include <inttypes.h>

void render_csv_header(FILE *output, const Column *columns) {
    for (size_t index = 0; columns[index].key; index++) {
        fputs(index ? "," : "", output);
        write_csv_text(output, columns[index].key);
    }
    putc('\n', output);
}

void render_csv_row(FILE *output, const Column *columns, const Cell *cells) {
    for (size_t index = 0; columns[index].key; index++) {
        Cell cell = cells[index];
        fputs(index ? "," : "", output);

        if (cell.type == CELL_TEXT) {
            write_csv_text(output, cell.text);
        } else if (cell.type == CELL_REAL) {
            render_real(output, cell.real);
        } else if (cell.type == CELL_INTEGER) {
            fprintf(output, "%" PRId64, cell.integer);
        }
    }
    putc('\n', output);
}

void render_csv(FILE *output, const Report *report) {
    array_each (table, &report->tables) {
        fputs(table == report->tables.items ? "" : "\n", output);
        render_csv_header(output, (*table)->columns);
        for (size_t row = 0; row < (*table)->row_count; row++) {
            render_csv_row(output, (*table)->columns, table_row(*table, row));
        }
    }
}
