// One page with the main views and a chart of frame times. It has no script and loads nothing.
#include "base/escape.h"
#include "base/units.h"
#include "export/export.h"
#include "render/render.h"

enum {
    CHART_WIDTH = 1000,
    CHART_HEIGHT = 160,
};

#define ROWS_PER_TABLE "25"

static const char head[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
    "<meta http-equiv=\"Content-Security-Policy\""
    " content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<style>\n"
    ":root { color-scheme: light dark; font: 14px/1.5 system-ui, sans-serif }\n"
    "body { max-width: 1100px; margin: 2em auto; padding: 0 1em }\n"
    "h2 { margin-top: 2em; border-bottom: 1px solid #8886; text-transform: capitalize }\n"
    "h3 { margin: 1.2em 0 .3em; font-size: 1em }\n"
    "table { display: block; overflow-x: auto; border-collapse: collapse }\n"
    "th, td { padding: .15em .7em; text-align: left; vertical-align: top }\n"
    "th { opacity: .7 }\n"
    "td { min-width: 5em; max-width: 50em; overflow-wrap: anywhere }\n"
    "tr:nth-child(even) { background: #8881 }\n"
    ".number { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums }\n"
    ".note, figcaption { margin: .4em 0; opacity: .7 }\n"
    "figure { margin: 1.5em 0 }\n"
    "svg { width: 100%; height: 160px; fill: #3b82c4; background: #8881 }\n"
    "</style>\n";

// `text` has been made fit for a terminal, and so is valid UTF-8 without control characters.
static void write_element(FILE *output, const char *tag, const char *class, const char *text) {
    fprintf(output, class ? "<%s class=\"%s\">" : "<%s>", tag, class);
    for (; *text; text++) {
        if (strchr("<>&\"'", *text)) {
            fprintf(output, "&#%d;", *text);
        } else {
            putc(*text, output);
        }
    }
    fprintf(output, "</%s>", tag);
}

static void write_text(FILE *output, const char *tag, const char *class, const char *text) {
    Arena arena = {0};
    write_element(output, tag, class, escape_for_terminal(&arena, text));
    arena_free(&arena);
}

static const char *class_of(const Table *table, size_t column) {
    return table->shape != SHAPE_FACTS && table->columns[column].unit != UNIT_TEXT ? "number"
                                                                                   : NULL;
}

static void write_cell(FILE *output, const Table *table, size_t row, size_t column) {
    Arena arena = {0};
    write_element(output, "td", class_of(table, column),
                  render_cell(&arena, table_row(table, row)[column], table->columns[column].unit));
    arena_free(&arena);
}

static void write_facts(FILE *output, const Table *table) {
    for (size_t column = 0; column < table->column_count; column++) {
        if (is_column_shown(table, column)) {
            fputs("<tr>", output);
            write_text(output, "th", NULL, table->columns[column].title);
            write_cell(output, table, 0, column);
            fputs("</tr>\n", output);
        }
    }
}

static void write_rows(FILE *output, const Table *table) {
    for (size_t line = 0; line <= table->row_count; line++) {
        fputs("<tr>", output);
        for (size_t column = 0; column < table->column_count; column++) {
            if (is_column_shown(table, column) && line == 0) {
                write_text(output, "th", class_of(table, column), table->columns[column].title);
            } else if (is_column_shown(table, column)) {
                write_cell(output, table, line - 1, column);
            }
        }
        fputs("</tr>\n", output);
    }
}

static void write_table(FILE *output, const Table *table) {
    if (table->title) {
        write_text(output, "h3", NULL, table->title);
    }
    fputs("\n<table>\n", output);
    (table->shape == SHAPE_FACTS ? write_facts : write_rows)(output, table);
    fputs("</table>\n", output);
    if (table->omitted) {
        fprintf(output, "<p class=\"note\">And %s more.</p>\n",
                format_count((int64_t)table->omitted).text);
    }
}

static bool has_rows(const Report *report) {
    size_t rows = 0;
    array_each (table, &report->tables) {
        rows += (*table)->row_count;
    }
    return rows;
}

// A view that has nothing to say of this trace is left out.
static void write_view(FILE *output, Model *model, const char *name, const Arguments *arguments) {
    Error error;
    Report report = {0};
    const View *view = find_view(name, &error);
    if (view && view_run(view, model, arguments, &report, &error) && has_rows(&report)) {
        write_text(output, "h2", NULL, view->name);
        array_each (table, &report.tables) {
            if ((*table)->row_count) {
                write_table(output, *table);
            }
        }
        array_each (note, &report.notes) {
            write_text(output, "p", "note", *note);
        }
    }
    report_free(&report);
}

// Where frames outnumber the bars, a bar is the longest of its frames, so that no hitch is lost.
static void write_chart(FILE *output, const Frames *frames) {
    int64_t bars[CHART_WIDTH] = {0};
    size_t count = frames->count < CHART_WIDTH ? frames->count : CHART_WIDTH;
    int64_t longest = 1;
    for (size_t index = 0; index < frames->count; index++) {
        int64_t *bar = &bars[index * count / frames->count];
        *bar = larger(*bar, frames->items[index]->duration_ns);
        longest = larger(longest, *bar);
    }

    fprintf(output,
            "<figure><svg viewBox=\"0 0 %zu %d\" preserveAspectRatio=\"none\" role=\"img\" "
            "aria-label=\"Frame times\"><path d=\"M0 %d",
            count, CHART_HEIGHT, CHART_HEIGHT);
    for (size_t index = 0; index < count; index++) {
        fprintf(output, "V%.1fh1", CHART_HEIGHT * (1 - (double)bars[index] / (double)longest));
    }
    fprintf(output,
            "V%dz\"/></svg>\n<figcaption>Frame time, from frame %s to %s. The top is %s."
            "</figcaption></figure>\n",
            CHART_HEIGHT, format_count(frames->items[0]->number).text,
            format_count((*array_last(frames))->number).text, format_duration(longest).text);
}

static void write_frame_times(FILE *output, const Export *export) {
    Report remarks = {0};
    Error error;
    Selection selection;
    Question question = {.model = export->model,
                         .arguments = export->arguments,
                         .report = &remarks,
                         .error = &error};
    if (selection_make(&selection, &question) && selection.frames.count > 1) {
        selection_keep_steady(&selection, NULL);
        write_chart(output, &selection.frames);
    }
    selection_free(&selection);
    report_free(&remarks);
}

void export_html(Export *export, FILE *output) {
    static const char *const sections[] = {"summary", "findings", "hitches",
                                           "memory",  "leaks",    "system"};
    const char *name = basename(model_name(export->model));
    Arguments arguments = {0};
    array_add(&arguments, (Argument){"limit", ROWS_PER_TABLE});
    array_each (argument, export->arguments) {
        if (find_option(view_options, argument->name)) {
            array_add(&arguments, *argument);
        }
    }

    fputs(head, output);
    write_text(output, "title", NULL, name);
    fputs("\n</head>\n<body>\n", output);
    write_text(output, "h1", NULL, name);
    write_frame_times(output, export);
    for (size_t index = 0; index < COUNT_OF(sections); index++) {
        write_view(output, export->model, sections[index], &arguments);
    }
    fputs("<p class=\"note\">Made by Strobo " STROBO_VERSION ".</p>\n</body>\n</html>\n", output);
    array_free(&arguments);
}
