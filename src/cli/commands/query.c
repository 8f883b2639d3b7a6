#include "cli/show.h"
#include "model/sql.h"
#include "render/render.h"
#include "render/sql_rows.h"

static bool print_as_text(SqlRows *rows, Error *error) {
    Report report = {0};
    Table *table = report_add_table(
        &report, &(Table){.key = "rows", .columns = rows->columns, .shows_empty_columns = true});
    while (sql_rows_next(rows, &report.arena)) {
        table_add_cells(table, rows->cells, table->column_count);
    }

    bool finished = sql_rows_finished(rows, error);
    if (finished) {
        render_text(stdout, &report);
    }
    report_free(&report);
    return finished;
}

static bool print_as_json(SqlRows *rows, Error *error) {
    bool any = false;
    for (; sql_rows_next(rows, NULL); any = true) {
        fputs(any ? ",\n  " : "[\n  ", stdout);
        render_json_row(stdout, rows->columns, rows->cells);
    }

    bool finished = sql_rows_finished(rows, error);
    fputs(!finished ? "" : any ? "\n]\n" : "[]\n", stdout);
    return finished;
}

static bool print_as_csv(SqlRows *rows, Error *error) {
    render_csv_header(stdout, rows->columns);
    while (sql_rows_next(rows, NULL)) {
        render_csv_row(stdout, rows->columns, rows->cells);
    }
    return sql_rows_finished(rows, error);
}

static int run(Invocation *invocation) {
    static bool (*const printers[])(SqlRows *, Error *) = {print_as_text, print_as_json,
                                                           print_as_csv};
    Error *error = &invocation->error;
    Format format;
    Model *model =
        choose_format(invocation, &format) ? open_input(invocation, invocation->operands[0]) : NULL;
    if (!model) {
        return STATUS_BAD_INPUT;
    }

    sqlite3 *database = sql_open(model, error);
    sqlite3_stmt *statement =
        database ? sql_prepare(database, invocation->operands[1], error) : NULL;
    bool printed = false;
    if (statement) {
        SqlRows rows = sql_rows_open(&invocation->arena, statement);
        printed = printers[format](&rows, error);
    }

    sqlite3_finalize(statement);
    sqlite3_close(database);
    close_input(model);
    return printed ? STATUS_DONE : STATUS_BAD_INPUT;
}

static void print_tables(void) {
    puts("\nTables:");
    for (const TableSchema *table = table_schemas; table < table_schemas + TABLE_COUNT; table++) {
        printf("  %-18s", table->name);
        for (int index = 0; index < table->column_count; index++) {
            printf(" %s", table->columns[index].name);
        }
        putchar('\n');
    }
}

const Command query_command = {
    .name = "query",
    .operands = "FILE SQL",
    .least_operands = 2,
    .most_operands = 2,
    .summary = "run read-only SQL on a trace's tables",
    .example = "strobo query run.strobo \"SELECT label, sum(duration_ns) FROM event WHERE kind = "
               "'pass' GROUP BY 1\"",
    .options = (const Option[]){FORMAT_OPTION, {0}},
    .print_more_help = print_tables,
    .run = run,
};
