#include "analysis/code/lines.h"

#include "analysis/names.h"
#include "analysis/tally.h"
#include "base/parse.h"

enum {
    HOT_LINES = 5,
    SHARE_COLUMN = 1,
    BASIS_COLUMN = 2,
};

static const Column line_columns[] = {
    {"line", "Line", UNIT_PLAIN},
    [SHARE_COLUMN] = {"share", "Time", UNIT_SHARE},
    [BASIS_COLUMN] = {"basis", "Basis", UNIT_TEXT},
    {"ticks", NULL, UNIT_COUNT},
    {"samples", "Samples", UNIT_COUNT},
    {"executions", "Runs (counted)", UNIT_COUNT},
    {"active_lanes", "Lanes (sampled)", UNIT_SHARE},
    {"stalls", "Stalls (sampled)", UNIT_TEXT},
    {"origin", "Source", UNIT_TEXT},
    {"file", NULL, UNIT_TEXT},
    {"source_line", NULL, UNIT_PLAIN},
    {"fold_end", NULL, UNIT_PLAIN},
    {"text", "Code", UNIT_TEXT},
    {0},
};

// A basis that all lines share goes in the title, in place of a column.
static const Column *columns_for(Arena *arena, const LineHeat *heat, size_t count) {
    const char *basis = NULL;
    for (const LineHeat *line = heat; line < heat + count; line++) {
        if (basis && line->basis && strcmp(basis, line->basis) != 0) {
            return line_columns;
        }
        basis = basis ? basis : line->basis;
    }

    Column *columns = arena_new(arena, Column, COUNT_OF(line_columns));
    memcpy(columns, line_columns, sizeof line_columns);
    columns[SHARE_COLUMN].title = basis ? arena_format(arena, "Time (%s)", basis) : "Time";
    columns[BASIS_COLUMN].title = NULL;
    return columns;
}

static Cell origin_cell(Arena *arena, const CodeLine *line) {
    const char *file = line->file ? last_part_of_path(line->file) : "";
    return text_cell(line->source_line
                         ? arena_format(arena, "%s:%jd", file, (intmax_t)line->source_line)
                         : NULL);
}

static void add_line(Table *table, const Subject *subject, const Listing *listing,
                     const LineHeat *all, size_t index) {
    const CodeLine *line = &listing->lines.items[index];
    const LineHeat *heat = &all[index];
    bool sampled = is_sampled(subject);

    table_add(table, integer_cell((int64_t)index + 1), share_cell(heat->cost, whole_cost(subject)),
              text_cell(heat->basis), integer_cell(sampled ? MISSING : heat->cost),
              integer_cell(sampled ? heat->cost : MISSING), integer_cell(heat->executions),
              mean_cell(heat->active_lanes), text_cell(heat->stalls),
              origin_cell(&subject->report->arena, line), text_cell(line->file),
              optional_cell(line->source_line), optional_cell((int64_t)line->fold_end),
              text_cell(line->text));
}

void add_lines(const Subject *subject, const Document *document, Listing *listing, int64_t limit) {
    Report *report = subject->report;
    size_t count = listing->lines.count;
    const LineHeat *heat = heat_of_lines(subject, document, listing);
    const Column *columns = columns_for(&report->arena, heat, count);

    Tally costs = {0};
    for (size_t index = 0; index < count; index++) {
        if (heat[index].cost > 0) {
            tally_add(&costs, (int64_t)index, 0, heat[index].cost);
        }
    }
    tally_rank(&costs);

    Table *hot = report_add_table(
        report, &(Table){.key = "hot", .title = "Costliest lines", .columns = columns});
    for (size_t rank = 0; rank < costs.groups.count && rank < HOT_LINES; rank++) {
        add_line(hot, subject, listing, heat, (size_t)costs.groups.items[rank].first);
    }
    tally_free(&costs);

    const char *title = *document->name ? document->name : "Source";
    Table *lines =
        report_add_table(report, &(Table){.key = "lines", .title = title, .columns = columns});
    count = table_limit(lines, count, limit);
    for (size_t index = 0; index < count; index++) {
        add_line(lines, subject, listing, heat, index);
    }
}

static void add_definitions(Table *table, const Document *document, const Listing *listing) {
    for (size_t index = 0; index < listing->lines.count; index++) {
        const char *name = listing->lines.items[index].defines;
        if (name) {
            table_add(table, text_cell(name), text_cell(document->name),
                      integer_cell((int64_t)index + 1));
        }
    }
}

void add_symbols(const Subject *subject, const Document *document, const Listing *listing) {
    static const Column columns[] = {{"name", "Name", UNIT_TEXT},
                                     {"file", "File", UNIT_TEXT},
                                     {"line", "Line", UNIT_PLAIN},
                                     {0}};
    Table *table = report_add_table(
        subject->report, &(Table){.key = "symbols", .title = "Outline", .columns = columns});
    add_definitions(table, document, listing);

    array_each (other, &subject->code->documents) {
        Listing sibling = {0};
        Error unused;
        if (other != document && other->form == FORM_SOURCE && document->form == FORM_SOURCE &&
            list_document(subject->code, other, &sibling, &unused)) {
            add_definitions(table, other, &sibling);
        }
        listing_free(&sibling);
    }
}
