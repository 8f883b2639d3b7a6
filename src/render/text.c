#include "base/escape.h"
#include "base/range.h"
#include "base/units.h"
#include "render/render.h"

#include <inttypes.h>

// One long name must not push every other row off the screen.
enum {
    WIDEST_COLUMN = 64
};

static const char *render_integer(Arena *arena, int64_t value, Unit unit) {
    switch (unit) {
    case UNIT_COUNT:
        return arena_format(arena, "%s", format_count(value).text);
    case UNIT_TIME:
        return arena_format(arena, "%.6f s", (double)value / 1e9);
    case UNIT_DURATION:
        return arena_format(arena, "%s", format_duration(value).text);
    case UNIT_BYTES:
        return arena_format(arena, "%s", format_bytes(value).text);
    case UNIT_FLAG:
        return value ? "yes" : "";
    default:
        return arena_format(arena, "%" PRId64, value);
    }
}

const char *render_cell(Arena *arena, Cell cell, Unit unit) {
    switch (cell.type) {
    case CELL_TEXT:
        return escape_for_terminal(arena, cell.text);
    case CELL_INTEGER:
        return render_integer(arena, cell.integer, unit);
    case CELL_REAL:
        if (unit == UNIT_SHARE) {
            return arena_format(arena, "%s", format_share(cell.real).text);
        }
        return arena_format(arena, unit == UNIT_REAL ? "%.1f" : "%.15g", cell.real);
    default:
        return unit == UNIT_PLAIN ? "NULL" : "-";
    }
}

bool is_column_shown(const Table *table, size_t column) {
    for (size_t row = 0; table->columns[column].title && row < table->row_count; row++) {
        if (table_row(table, row)[column].type != CELL_NULL) {
            return true;
        }
    }
    return false;
}

typedef struct {
    bool shown;
    bool on_the_right;
    size_t width;
} Placement;

// Only a name that has columns after it is cut, and never in the result of a query.
static const char *shorten(Arena *arena, const Table *table, size_t index, const char *text) {
    bool is_last = true;
    for (size_t later = index + 1; later < table->column_count; later++) {
        is_last &= !table->columns[later].title;
    }
    if (is_last || table->columns[index].unit != UNIT_TEXT || text_width(text) <= WIDEST_COLUMN) {
        return text;
    }
    return arena_format(arena, "%.*s…", (int)text_fitting(text, WIDEST_COLUMN - 1), text);
}

static Placement place_column(Arena *arena, const Table *table, size_t index, const char **texts) {
    const Column *column = &table->columns[index];
    Placement placement = {0};
    if (!column->title) {
        return placement;
    }

    texts[index] = escape_for_terminal(arena, column->title);
    placement.width = text_width(texts[index]);
    for (size_t row = 0; row < table->row_count; row++) {
        Cell cell = table_row(table, row)[index];
        const char *text = texts[(row + 1) * table->column_count + index] =
            shorten(arena, table, index, render_cell(arena, cell, column->unit));

        placement.shown |= cell.type != CELL_NULL || table->shows_empty_columns;
        placement.on_the_right |= cell.type == CELL_INTEGER || cell.type == CELL_REAL;
        placement.width = (size_t)larger((int64_t)placement.width,
                                         smaller((int64_t)text_width(text), WIDEST_COLUMN));
    }
    return placement;
}

static void write_line(FILE *output, const Table *table, const Placement *placements,
                       const char **texts) {
    int owed = table->title ? 2 : 0;
    for (size_t index = 0; index < table->column_count; index++) {
        if (!placements[index].shown) {
            continue;
        }

        int padding =
            (int)larger((int64_t)placements[index].width - (int64_t)text_width(texts[index]), 0);
        owed += placements[index].on_the_right ? padding : 0;
        if (*texts[index]) {
            fprintf(output, "%*s%s", owed, "", texts[index]);
            owed = 0;
        }
        owed += (placements[index].on_the_right ? 0 : padding) + 2;
    }
    putc('\n', output);
}

static void write_rows(FILE *output, Arena *arena, const Table *table) {
    const char **texts =
        arena_new(arena, const char *, (table->row_count + 1) * table->column_count);
    Placement *placements = arena_new(arena, Placement, table->column_count);
    for (size_t index = 0; index < table->column_count; index++) {
        placements[index] = place_column(arena, table, index, texts);
    }

    for (size_t line = 0; line <= table->row_count; line++) {
        write_line(output, table, placements, texts + line * table->column_count);
    }
}

static void write_facts(FILE *output, Arena *arena, const Table *table, size_t row) {
    int width = 0;
    for (const Column *column = table->columns; column->key; column++) {
        width = column->title ? (int)larger(width, (int64_t)strlen(column->title)) : width;
    }

    for (size_t index = 0; index < table->column_count; index++) {
        const Column *column = &table->columns[index];
        Cell cell = table_row(table, row)[index];
        if (column->title && cell.type != CELL_NULL) {
            fprintf(output, "%s%-*s  %s\n", table->title ? "  " : "", width, column->title,
                    render_cell(arena, cell, column->unit));
        }
    }
}

static void write_table(FILE *output, const Table *table) {
    Arena arena = {0};
    if (table->title) {
        fputs(escape_for_terminal(&arena, table->title), output);
    }
    if (table->omitted) {
        fprintf(output, "%s(%zu of %s)", table->title ? " " : "", table->row_count,
                format_count((int64_t)(table->row_count + table->omitted)).text);
    }
    fputs(table->title || table->omitted ? "\n" : "", output);

    if (table->shape == SHAPE_FACTS || table->as_cards) {
        for (size_t row = 0; row < table->row_count; row++) {
            fputs(row ? "\n" : "", output);
            write_facts(output, &arena, table, row);
        }
    } else {
        write_rows(output, &arena, table);
    }
    arena_free(&arena);
}

void render_text(FILE *output, const Report *report) {
    const char *gap = "";
    array_each (table, &report->tables) {
        if ((*table)->row_count) {
            fputs(gap, output);
            write_table(output, *table);
            gap = "\n";
        }
    }

    Arena arena = {0};
    fputs(report->notes.count ? gap : *gap ? "" : "Nothing to show.\n", output);
    array_each (note, &report->notes) {
        fprintf(output, "Note: %s\n", escape_for_terminal(&arena, *note));
    }
    arena_free(&arena);
}
