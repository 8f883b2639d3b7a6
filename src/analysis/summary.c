// The one screen that says where a run's time went.
#include "analysis/costs.h"
#include "analysis/frames.h"
#include "analysis/run.h"

enum {
    ROWS_PER_RANKING = 5
};

static const char *describe_device(Report *report, const Selection *selection) {
    Model *model = selection->model;
    each_row (DeviceRow, device, model) {
        const char *name = model_text(model, device->name);
        const char *api = model_text(model, device->api);
        const char *driver = model_text(model, device->driver);

        if (name && !device->parent &&
            (!selection->process || device->process == selection->process)) {
            return api && driver ? arena_format(&report->arena, "%s; %s; %s", name, api, driver)
                                 : name;
        }
    }
    return NULL;
}

static void add_run(Report *report, const Selection *selection) {
    static const Column columns[] = {
        {"command", "Program", UNIT_TEXT},
        {"device", "Device", UNIT_TEXT},
        {"detail", "Detail", UNIT_TEXT},
        {"duration_ns", "Ran for", UNIT_DURATION},
        {"ending", "Ending", UNIT_TEXT},
        {"lost", "Lost", UNIT_TEXT},
        {0},
    };
    Model *model = selection->model;
    bool whole = model_rows(model, TABLE_LOSS).count == 0 && !run_damage(model, &report->arena);

    Table *table =
        report_add_table(report, &(Table){.key = "run", .columns = columns, .shape = SHAPE_FACTS});
    table_add(table, text_cell(model_meta(model, "command")),
              text_cell(describe_device(report, selection)), text_cell(model_meta(model, "detail")),
              integer_cell(run_duration(model)), text_cell(run_ending(model, &report->arena)),
              text_cell(whole ? "nothing" : NULL));
}

static void add_work(Report *report, const Selection *selection) {
    static const Column columns[] = {
        {"gpu_busy_ns", "GPU busy", UNIT_DURATION},
        {"gpu_busy_share", "Of the run", UNIT_SHARE},
        {"submits", "Submits", UNIT_COUNT},
        {"passes", "Passes", UNIT_COUNT},
        {"draws", "Draws", UNIT_COUNT},
        {"dispatches", "Dispatches", UNIT_COUNT},
        {"copies", "Copies", UNIT_COUNT},
        {0},
    };
    int64_t counts[EVENT_KIND_COUNT] = {0};
    int64_t draws = 0;
    Scan scan = selection_event_scan(selection, ~KIND_BIT(EVENT_DRAW),
                                     COLUMN_BIT(EventRow, parent) | COLUMN_BIT(EventRow, draws));
    each_scanned (EventRow, event, selection->model, &scan) {
        if (selection_has_event(selection, event)) {
            counts[event->kind]++;
            draws = add_clamped(draws, event->parent ? 0 : event->draws);
        }
    }

    const char *detail = model_meta(selection->model, "detail");
    if (detail && strcmp(detail, detail_name(DETAIL_FRAMES)) == 0) {
        counts[EVENT_PASS] = counts[EVENT_DISPATCH] = counts[EVENT_COPY] = MISSING;
    }

    int64_t busy = selection_gpu_busy(selection);
    Table *table = report_add_table(report, &(Table){.key = "work",
                                                     .title = "The whole run, which has no frames",
                                                     .columns = columns,
                                                     .shape = SHAPE_RECORD});
    table_add(table, integer_cell(busy), share_cell(busy, selection_duration(selection)),
              integer_cell(counts[EVENT_SUBMIT]), integer_cell(counts[EVENT_PASS]),
              integer_cell(draws), integer_cell(counts[EVENT_DISPATCH]),
              integer_cell(counts[EVENT_COPY]));
}

static void add_timing(Report *report, Selection *steady, Selection *deep, int64_t limit) {
    selection_keep_steady(steady, report);
    if (steady->frames.count) {
        add_frame_time(report, steady);
        add_limit(report, steady);
    } else {
        add_work(report, steady);
    }

    selection_keep_for_pipelines(deep, report);
    add_pass_costs(report, steady, limit);
    add_label_costs(report, steady, limit);
    add_pipeline_costs(report, deep, limit);
    if (steady->frames.count == 0) {
        add_command_costs(report, deep, limit);
    }
}

static bool answer(const Question *question) {
    Report *report = question->report;
    Model *model = question->model;
    Selection steady = {0};
    Selection deep = {0};
    bool made = selection_make(&steady, question) && selection_make(&deep, question);

    if (made) {
        add_run(report, &steady);
        if (model_rows(model, TABLE_PROCESS).count ||
            trace_count_rows(model_trace(model), TABLE_EVENT) || steady.frames.count) {
            add_timing(report, &steady, &deep,
                       question->limit ? question->limit : ROWS_PER_RANKING);
        } else {
            report_note(report,
                        "The trace holds no GPU calls. Run `strobo doctor` to see what can be "
                        "captured on this machine.");
        }
        add_losses(report, model);
        add_overhead_table(report, model);
        add_notices(report, model);
    }

    selection_free(&steady);
    selection_free(&deep);
    return made;
}

const View summary_view = {
    .name = "summary",
    .summary = "frame time, what bounds it and where GPU time goes, on one screen",
    .answer = answer,
};
