#include "render/markdown.h"

#include "render/render.h"

// A code span is the only form in which GitHub makes no link of an address, @name or #number.
static void write_code(FILE *output, const char *text, bool in_table) {
    size_t longest = 0;
    for (const char *tick = text; (tick = strchr(tick, '`')); tick += strspn(tick, "`")) {
        longest = strspn(tick, "`") > longest ? strspn(tick, "`") : longest;
    }

    for (size_t tick = 0; tick <= longest; tick++) {
        putc('`', output);
    }
    fputs(longest ? " " : "", output);
    for (const char *next = text; *next; next++) {
        // A table is split at its bars before code is looked for, and a backslash of the text's
        // own would disarm the one that guards a bar.
        if (in_table && *next == '|') {
            fputs(next > text && next[-1] == '\\' ? " \\" : "\\", output);
        }
        putc(*next, output);
    }
    fputs(longest ? " " : "", output);
    for (size_t tick = 0; tick <= longest; tick++) {
        putc('`', output);
    }
}

static bool is_plain(const char *text) {
    return !strpbrk(text, "\\`*_[]<>|~&#@$+=") && !strstr(text, "://") && !strcasestr(text, "www.");
}

static void write_cell(FILE *output, Cell cell, Unit unit, bool in_table) {
    Arena arena = {0};
    const char *text = render_cell(&arena, cell, unit);
    if (cell.type != CELL_TEXT || is_plain(text)) {
        fputs(text, output);
    } else {
        write_code(output, text, in_table);
    }
    arena_free(&arena);
}

static void write_facts(FILE *output, const Table *table) {
    for (size_t index = 0; index < table->column_count; index++) {
        if (is_column_shown(table, index)) {
            fprintf(output, "- **%s:** ", table->columns[index].title);
            write_cell(output, table_row(table, 0)[index], table->columns[index].unit, false);
            putc('\n', output);
        }
    }
}

static void write_rows(FILE *output, const Table *table) {
    Array(const Column *) shown = {0};
    for (size_t index = 0; index < table->column_count; index++) {
        if (is_column_shown(table, index)) {
            array_add(&shown, &table->columns[index]);
            fprintf(output, "| %s ", table->columns[index].title);
        }
    }
    fputs("|\n", output);
    array_each (column, &shown) {
        fputs((*column)->unit == UNIT_TEXT ? "|---" : "|--:", output);
    }
    fputs("|\n", output);

    for (size_t row = 0; row < table->row_count; row++) {
        array_each (column, &shown) {
            fputs("| ", output);
            write_cell(output, table_row(table, row)[*column - table->columns], (*column)->unit,
                       true);
            putc(' ', output);
        }
        fputs("|\n", output);
    }
    array_free(&shown);
}

static void write_table(FILE *output, const Table *table) {
    if (table->title) {
        fprintf(output, "### %s\n\n", table->title);
    }
    (table->shape == SHAPE_FACTS ? write_facts : write_rows)(output, table);
    if (table->omitted) {
        fprintf(output, "\nAnd %zu more.\n", table->omitted);
    }
    putc('\n', output);
}

void render_markdown(FILE *output, const Report *report) {
    array_each (table, &report->tables) {
        if ((*table)->row_count) {
            write_table(output, *table);
        }
    }
    array_each (note, &report->notes) {
        fputs("- Note: ", output);
        write_cell(output, text_cell(*note), UNIT_TEXT, false);
        putc('\n', output);
    }
}
