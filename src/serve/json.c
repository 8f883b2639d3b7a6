#include "serve/json.h"

#include "base/escape.h"

#include <inttypes.h>

// The greatest integer that a JavaScript number holds exactly.
#define MAX_SAFE_INTEGER ((INT64_C(1) << 53) - 1)

static const char *const unit_names[] = {
    [UNIT_TEXT] = "text",   [UNIT_PLAIN] = "plain",       [UNIT_COUNT] = "count",
    [UNIT_TIME] = "time",   [UNIT_DURATION] = "duration", [UNIT_BYTES] = "bytes",
    [UNIT_SHARE] = "share", [UNIT_REAL] = "real",         [UNIT_FLAG] = "flag",
};

static const char *const shape_names[] = {
    [SHAPE_ROWS] = "rows", [SHAPE_RECORD] = "record", [SHAPE_FACTS] = "facts"};

static void write_text(FILE *output, const char *before, const char *text) {
    fputs(before, output);
    if (text) {
        write_json_text(output, text);
    } else {
        fputs("null", output);
    }
}

// A zoom sends tens of thousands, and fprintf() would take most of its time.
static void write_integer(FILE *output, int64_t integer) {
    char digits[sizeof "-9223372036854775808"];
    char *end = digits + sizeof digits;
    char *first = end;
    uint64_t rest = integer < 0 ? -(uint64_t)integer : (uint64_t)integer;
    do {
        *--first = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest);

    if (integer < 0) {
        *--first = '-';
    }
    fwrite(first, 1, (size_t)(end - first), output);
}

static void write_cell(FILE *output, Cell cell, Unit unit) {
    if (cell.type == CELL_REAL) {
        fprintf(output, "%.17g", cell.real);
    } else if (cell.type != CELL_INTEGER) {
        write_text(output, "", cell.type == CELL_TEXT ? cell.text : NULL);
    } else if (unit == UNIT_FLAG) {
        fputs(cell.integer ? "true" : "false", output);
    } else if (unit == UNIT_PLAIN &&
               (cell.integer > MAX_SAFE_INTEGER || cell.integer < -MAX_SAFE_INTEGER)) {
        fprintf(output, "\"%" PRId64 "\"", cell.integer);
    } else {
        write_integer(output, cell.integer);
    }
}

static void write_columns(FILE *output, const Table *table) {
    for (size_t index = 0; index < table->column_count; index++) {
        const Column *column = &table->columns[index];
        write_text(output, index ? ",{\"key\":" : "{\"key\":", column->key);
        write_text(output, ",\"title\":", column->title);
        write_text(output, ",\"unit\":", unit_names[column->unit]);
        putc('}', output);
    }
}

static void write_rows(FILE *output, const Table *table) {
    for (size_t row = 0; row < table->row_count; row++) {
        fputs(row ? ",[" : "[", output);
        for (size_t index = 0; index < table->column_count; index++) {
            if (index) {
                putc(',', output);
            }
            write_cell(output, table_row(table, row)[index], table->columns[index].unit);
        }
        putc(']', output);
    }
}

static void write_table(FILE *output, const Table *table) {
    write_text(output, "{\"key\":", table->key);
    write_text(output, ",\"title\":", table->title);
    write_text(output, ",\"shape\":", shape_names[table->shape]);
    fprintf(output, ",\"omitted\":%zu,\"columns\":[", table->omitted);
    write_columns(output, table);
    fputs("],\"rows\":[", output);
    write_rows(output, table);
    fputs("]}", output);
}

void write_report(FILE *output, const Report *report) {
    fputs("{\"tables\":[", output);
    array_each (table, &report->tables) {
        fputs(table == report->tables.items ? "" : ",", output);
        write_table(output, *table);
    }

    fputs("],\"notes\":[", output);
    array_each (note, &report->notes) {
        write_text(output, note == report->notes.items ? "" : ",", *note);
    }
    fputs("]}\n", output);
}

void write_error(FILE *output, const Error *error) {
    write_text(output, "{\"cause\":", error->cause);
    write_text(output, ",\"cure\":", error->cure);
    fputs("}\n", output);
}
