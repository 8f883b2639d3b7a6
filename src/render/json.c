#include "base/escape.h"
#include "render/render.h"

#include <inttypes.h>

void render_real(FILE *output, double real) {
    char digits[32];
    for (int precision = 15; precision <= 17; precision++) {
        snprintf(digits, sizeof digits, "%.*g", precision, real);
        if (strtod(digits, NULL) == real) {
            break;
        }
    }
    fprintf(output, "%s%s", digits, strpbrk(digits, ".e") ? "" : ".0");
}

static void write_value(FILE *output, Cell cell, Unit unit) {
    if (cell.type == CELL_TEXT) {
        write_json_text(output, cell.text);
    } else if (cell.type == CELL_REAL) {
        render_real(output, cell.real);
    } else if (cell.type == CELL_NULL) {
        fputs("null", output);
    } else if (unit == UNIT_FLAG) {
        fputs(cell.integer ? "true" : "false", output);
    } else {
        fprintf(output, "%" PRId64, cell.integer);
    }
}

void render_json_row(FILE *output, const Column *columns, const Cell *cells) {
    putc('{', output);
    for (size_t index = 0; columns[index].key; index++) {
        fputs(index ? ", " : "", output);
        write_json_text(output, columns[index].key);
        fputs(": ", output);
        write_value(output, cells[index], columns[index].unit);
    }
    putc('}', output);
}

static void write_table(FILE *output, const Table *table) {
    if (table->shape != SHAPE_ROWS && table->row_count == 1) {
        render_json_row(output, table->columns, table_row(table, 0));
        return;
    }

    putc('[', output);
    for (size_t row = 0; row < table->row_count; row++) {
        fputs(row ? ",\n    " : "\n    ", output);
        render_json_row(output, table->columns, table_row(table, row));
    }
    fputs(table->row_count ? "\n  ]" : "]", output);
}

static void write_row_counts(FILE *output, const Report *report) {
    const char *separator = "";
    fputs("  \"row_counts\": {", output);
    array_each (table, &report->tables) {
        if ((*table)->shape == SHAPE_ROWS) {
            fputs(separator, output);
            write_json_text(output, (*table)->key);
            fprintf(output, ": %zu", (*table)->row_count + (*table)->omitted);
            separator = ", ";
        }
    }
    fputs("},\n", output);
}

void render_json(FILE *output, const Report *report) {
    fputs("{\n", output);
    array_each (table, &report->tables) {
        fputs("  ", output);
        write_json_text(output, (*table)->key);
        fputs(": ", output);
        write_table(output, *table);
        fputs(",\n", output);
    }

    write_row_counts(output, report);
    fputs("  \"notes\": [", output);
    array_each (note, &report->notes) {
        fputs(note == report->notes.items ? "" : ", ", output);
        write_json_text(output, *note);
    }
    fputs("]\n}\n", output);
}
