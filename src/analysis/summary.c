// The one screen that says where a run's time went.
#include "analysis/costs.h"
#include "analysis/findings/findings.h"
#include "analysis/pipelines.h"
#include "analysis/run.h"
#include "analysis/training/operators.h"
#include "analysis/workload.h"

enum {
    ROWS_PER_RANKING = 5,
    TOP_FINDINGS = 3,
};

static const char *describe_device(Report *report, const Selection *selection) {
    const DeviceRow *device = main_device(selection->model, selection->process);
    if (!device) {
        return NULL;
    }

    const char *name = model_text(selection->model, device->name);
    const char *api = model_text(selection->model, device->api);
    const char *driver = model_text(selection->model, device->driver);
    return api && driver ? arena_format(&report->arena, "%s; %s; %s", name, api, driver) : name;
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

static bool has_same_frames(const Selection *one, const Selection *other) {
    const FrameRuns *runs = &one->frame_runs;
    return runs->count == other->frame_runs.count &&
           memcmp(runs->items, other->frame_runs.items, runs->count * sizeof *runs->items) == 0;
}

static void add_timing(Report *report, Selection *selection, int64_t limit) {
    Selection steady = selection_copy(selection);
    selection_keep_steady(&steady, report);
    selection_measure(&steady);

    Activity activity = activity_of(&steady);
    add_pace(report, &steady, &activity);
    add_finding_headlines(report, (Evidence){selection, &steady, &activity}, TOP_FINDINGS);
    activity_free(&activity);

    add_pass_costs(report, &steady, limit);
    add_label_costs(report, &steady, limit);
    add_operator_costs(report, selection, limit);

    if (steady.frames.count) {
        selection_keep_for_pipelines(selection, report);
        add_pipeline_costs(report, has_same_frames(selection, &steady) ? &steady : selection,
                           limit);
    } else {
        add_pipeline_costs(report, &steady, limit);
        add_command_costs(report, &steady, limit);
    }
    selection_free(&steady);
}

static bool summarise(const Question *question, Selection *selection) {
    Report *report = question->report;
    Model *model = question->model;
    add_run(report, selection);

    const Trace *trace = model_trace(model);
    bool has_timing = trace_count_rows(trace, TABLE_EVENT) || selection->frames.count;
    if (!has_timing && trace_count_rows(trace, TABLE_ALLOCATION)) {
        report_note(
            report,
            "The trace holds memory and no GPU work. See `strobo memory` and `strobo leaks`.");
    } else if (has_timing || model_rows(model, TABLE_PROCESS).count) {
        add_timing(report, selection, limit_or(question, ROWS_PER_RANKING));
    } else {
        report_note(report, "The trace holds no GPU calls. Run `strobo doctor` to see what can be "
                            "captured on this machine.");
    }

    add_losses(report, model);
    add_overhead_table(report, model);
    add_notices(report, model);
    return true;
}

static bool answer(const Question *question) {
    return answer_about_selection(question, summarise);
}

const View summary_view = {
    .name = "summary",
    .summary = "frame time, what bounds it and where GPU time goes, on one screen",
    .answer = answer,
};
