#include "serve/routes.h"

#include "analysis/memory/snapshots.h"
#include "analysis/run.h"
#include "analysis/timeline/window.h"
#include "serve/assets.h"
#include "serve/comparison.h"
#include "serve/images.h"
#include "serve/json.h"
#include "serve/query.h"

static bool send_report(Exchange *exchange, bool (*fill)(Exchange *, Report *)) {
    Report report = {0};
    bool filled = fill(exchange, &report);
    if (filled) {
        write_report(exchange->body, &report);
    }
    report_free(&report);
    return filled;
}

static const char *required(Exchange *exchange, const char *name) {
    const char *value = argument_text(&exchange->arguments, name);
    if (!value) {
        error_set_cause(&exchange->error, "the address lacks `%s`.", name);
    }
    return value;
}

static void add_schema(Report *report, Model *model) {
    static const Column columns[] = {
        {"table", "Table", UNIT_TEXT},
        {"rows", "Rows", UNIT_COUNT},
        {"columns", "Columns", UNIT_TEXT},
        {0},
    };
    Table *table = report_add_table(report, &(Table){.key = "schema", .columns = columns});

    for (TableId id = 0; id < TABLE_COUNT; id++) {
        const TableSchema *schema = &table_schemas[id];
        const char *names = schema->columns[0].name;
        for (int index = 1; index < schema->column_count; index++) {
            names = arena_format(&report->arena, "%s, %s", names, schema->columns[index].name);
        }
        table_add(table, text_cell(schema->name),
                  integer_cell((int64_t)trace_count_rows(model_trace(model), id)),
                  text_cell(names));
    }
}

// What the page must know before its first pane, all of it from the index.
static bool fill_trace(Exchange *exchange, Report *report) {
    static const Column columns[] = {
        {"name", "File", UNIT_TEXT},
        {"command", "Program", UNIT_TEXT},
        {"end_ns", "Ends at", UNIT_TIME},
        {"damage", "Damage", UNIT_TEXT},
        {"compared", NULL, UNIT_FLAG},
        {"live", NULL, UNIT_FLAG},
        {0},
    };
    Model *model = exchange->model;
    bool is_live = exchange->site->steering.steer;
    Table *table = report_add_table(
        report, &(Table){.key = "trace", .columns = columns, .shape = SHAPE_FACTS});
    table_add(table, text_cell(basename(model_name(model))),
              text_cell(model_meta(model, "command")), integer_cell(whole_run(model).end),
              text_cell(is_live ? NULL : run_damage(model, &report->arena)),
              integer_cell(exchange->site->base.model != NULL), integer_cell(is_live));
    add_schema(report, model);
    return true;
}

static bool check_options(Exchange *exchange, const View *view) {
    static const Option own[] = {{.name = "view"}, {0}};
    return view_check_options(view, &exchange->arguments, own, &exchange->error);
}

static bool fill_view(Exchange *exchange, Report *report) {
    const char *name = required(exchange, "view");
    const View *view = name ? find_view(name, &exchange->error) : NULL;
    return view && check_options(exchange, view) &&
           view_run(view, exchange->model, &exchange->arguments, report, &exchange->error);
}

static bool fill_query(Exchange *exchange, Report *report) {
    const char *sql = required(exchange, "sql");
    return sql && add_query_result(report, exchange->model, sql, &exchange->error);
}

static bool fill_steering(Exchange *exchange, Report *report) {
    Steering steering = exchange->site->steering;
    if (!steering.steer) {
        error_set_cause(&exchange->error, "this trace is finished.");
        return suggest(&exchange->error, "Steer a running program with: strobo record --live");
    }
    return steering.steer(steering.context, &exchange->arguments, report, &exchange->error);
}

static bool send_steering(Exchange *exchange) {
    return send_report(exchange, fill_steering);
}

static bool send_trace(Exchange *exchange) {
    return send_report(exchange, fill_trace);
}

static bool send_view(Exchange *exchange) {
    return send_report(exchange, fill_view);
}

static bool send_query(Exchange *exchange) {
    return send_report(exchange, fill_query);
}

static bool send_comparison(Exchange *exchange) {
    return send_report(exchange, fill_comparison);
}

static bool send_texel(Exchange *exchange) {
    return send_report(exchange, fill_texel);
}

static bool send_nothing(Exchange *exchange) {
    write_report(exchange->body, &(Report){0});
    return true;
}

static bool add_snapshot(Exchange *exchange) {
    const char *name = required(exchange, "name");
    int64_t time_ns = 0;
    return name && required(exchange, "time_ns") &&
           argument_count(&exchange->arguments, "time_ns", &time_ns, &exchange->error) &&
           snapshot_add(exchange->model, name, time_ns, &exchange->error) && send_nothing(exchange);
}

static bool remove_snapshot(Exchange *exchange) {
    const char *name = required(exchange, "name");
    return name && snapshot_remove(exchange->model, name, &exchange->error) &&
           send_nothing(exchange);
}

static const Route routes[] = {
    {"GET", "/", send_index},
    {"GET", "/page.js", send_script},
    {"GET", "/page.css", send_style},
    {"GET", "/api/trace", send_trace},
    {"GET", "/api/report", send_view}, // ?view=NAME&OPTION=VALUE...
    {"GET", "/api/query", send_query}, // ?sql=TEXT
    {"GET", "/api/compare", send_comparison},
    {"GET", "/api/image", send_image},
    {"GET", "/api/texel", send_texel},
    {"POST", "/api/control", send_steering},      // ?order=WORD&subject=WORD&OPTION=VALUE...
    {"POST", "/api/snapshot", add_snapshot},      // ?name=TEXT&time_ns=N
    {"DELETE", "/api/snapshot", remove_snapshot}, // ?name=TEXT
};

const Route *find_route(const char *method, const char *path) {
    for (const Route *route = routes; route < routes + COUNT_OF(routes); route++) {
        if (strcmp(route->method, method) == 0 && strcmp(route->path, path) == 0) {
            return route;
        }
    }
    return NULL;
}
