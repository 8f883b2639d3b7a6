#include "analysis/costs.h"

#include "analysis/tally.h"
#include "base/units.h"

#define WORK_KINDS \
    (~(KIND_BIT(EVENT_SUBMIT) | KIND_BIT(EVENT_COMMAND_BUFFER) | KIND_BIT(EVENT_LABEL)))

bool require_detail(const Question *question, Detail detail) {
    const char *recorded = model_meta(question->model, "detail");
    const char *command = model_meta(question->model, "command");

    for (Detail lesser = 0; recorded && lesser < detail; lesser++) {
        if (strcmp(recorded, detail_name(lesser)) == 0) {
            bool draws = detail == DETAIL_DRAWS;
            error_set_cause(question->error,
                            "%s has no per-%s timing: it was recorded at --detail %s.",
                            model_name(question->model), draws ? "draw" : "pass", recorded);
            return suggest(question->error, "Record again with: strobo record --detail %s%s -- %s",
                           detail_name(detail), draws ? " --frames 100-110" : "",
                           command ? command : "PROGRAM");
        }
    }
    return true;
}

static void add_costs_by_name(Report *report, const Selection *selection, int64_t limit,
                              uint32_t kinds, const Table *model) {
    Tally tally = {0};
    Scan scan = selection_event_scan(selection, kinds,
                                     COLUMN_BIT(EventRow, name) | COLUMN_BIT(EventRow, label) |
                                         COLUMN_BIT(EventRow, duration_ns) |
                                         COLUMN_BIT(EventRow, estimated));
    each_scanned (EventRow, event, selection->model, &scan) {
        if (selection_has_event(selection, event)) {
            tally_add(&tally, event->name, event->label, event->duration_ns)->estimated |=
                event->estimated == true;
        }
    }
    tally_rank(&tally);

    Table *table = report_add_table(report, model);
    int64_t busy = tally.groups.count ? selection_gpu_busy(selection) : MISSING;
    tally.groups.count = table_limit(table, tally.groups.count, limit);
    array_each (group, &tally.groups) {
        table_add(table, text_cell(model_text(selection->model, group->first)),
                  text_cell(model_text(selection->model, group->second)),
                  GROUP_CELLS(group, selection->frames.count, busy));
    }
    tally_free(&tally);
}

void add_pass_costs(Report *report, const Selection *selection, int64_t limit) {
    static const Column columns[] = {
        {"name", "Pass", UNIT_TEXT}, {"label", "Label", UNIT_TEXT}, GROUP_COLUMNS, {0}};
    add_costs_by_name(
        report, selection, limit, KIND_BIT(EVENT_PASS),
        &(Table){.key = "passes", .title = "Most expensive passes", .columns = columns});
}

void add_label_costs(Report *report, const Selection *selection, int64_t limit) {
    static const Column columns[] = {
        {"name", "Label", UNIT_TEXT}, {"label", "Inside", UNIT_TEXT}, GROUP_COLUMNS, {0}};
    add_costs_by_name(
        report, selection, limit, KIND_BIT(EVENT_LABEL),
        &(Table){.key = "labels", .title = "Most expensive labels", .columns = columns});
}

void add_command_costs(Report *report, const Selection *selection, int64_t limit) {
    static const Column columns[] = {
        {"name", "Command", UNIT_TEXT}, {"label", "Label", UNIT_TEXT}, GROUP_COLUMNS, {0}};
    add_costs_by_name(
        report, selection, limit, WORK_KINDS & ~KIND_BIT(EVENT_PASS),
        &(Table){.key = "commands", .title = "Most expensive commands", .columns = columns});
}

// Returns how many passes cannot be credited to a pipeline, because they used several.
static int64_t tally_pipelines(Tally *tally, const Selection *selection) {
    int64_t mixed_passes = 0;
    bool has_draws = false;
    Scan scan = selection_event_scan(selection, WORK_KINDS,
                                     COLUMN_BIT(EventRow, pipeline) | COLUMN_BIT(EventRow, draws) |
                                         COLUMN_BIT(EventRow, duration_ns) |
                                         COLUMN_BIT(EventRow, estimated));

    each_scanned (EventRow, event, selection->model, &scan) {
        if (!selection_has_event(selection, event)) {
            continue;
        }
        if (event->pipeline) {
            tally_add(tally, event->pipeline, 0, event->duration_ns)->estimated |=
                event->estimated == true;
        }
        has_draws |= event->kind == EVENT_DRAW;
        mixed_passes += event->kind == EVENT_PASS && event->draws && !event->pipeline;
    }
    tally_rank(tally);
    return has_draws ? 0 : mixed_passes;
}

void add_pipeline_costs(Report *report, const Selection *selection, int64_t limit) {
    static const Column columns[] = {
        {"id", NULL, UNIT_PLAIN},
        {"name", "Pipeline", UNIT_TEXT},
        {"hash", "Hash", UNIT_TEXT},
        GROUP_COLUMNS,
        {0},
    };
    Tally tally = {0};
    if (tally_pipelines(&tally, selection)) {
        report_note(report, "Passes that use several pipelines count towards none. To split them, "
                            "record with --detail draws.");
    }

    Table *table = report_add_table(
        report,
        &(Table){.key = "pipelines", .title = "Most expensive pipelines", .columns = columns});
    int64_t busy = tally.groups.count ? selection_gpu_busy(selection) : MISSING;
    tally.groups.count = table_limit(table, tally.groups.count, limit);
    array_each (group, &tally.groups) {
        const PipelineRow *pipeline = model_find(selection->model, PipelineRow, group->first);
        table_add(table, id_cell(group->first),
                  text_cell(pipeline ? model_text(selection->model, pipeline->name) : NULL),
                  hash_cell(report, pipeline ? pipeline->hash : 0),
                  GROUP_CELLS(group, selection->frames.count, busy));
        if (group->estimated) {
            report_note(report,
                        "Draws overlap on a GPU, so times made from single draws are estimates.");
        }
    }
    tally_free(&tally);
}

void selection_keep_for_pipelines(Selection *selection, Report *report) {
    Map deep = {0};
    Scan scan = selection_event_scan(selection, KIND_BIT(EVENT_DRAW), COLUMN_BIT(EventRow, frame));
    each_scanned (EventRow, draw, selection->model, &scan) {
        if (map_get(&selection->frame_ids, (uint64_t)draw->frame)) {
            map_put(&deep, (uint64_t)draw->frame, true);
        }
    }

    if (deep.count && selection_keep_among(selection, &deep)) {
        report_note(report,
                    "Pipelines and commands are ranked over the %s frame%s with timed draws.",
                    format_count((int64_t)deep.count).text, plural((int64_t)deep.count));
    }
    selection_keep_steady(selection, deep.count ? NULL : report);
    map_free(&deep);
}

static bool answer_with(const Question *question, void (*narrow)(Selection *, Report *),
                        void (*add)(Report *, const Selection *, int64_t)) {
    Selection selection;
    bool answerable =
        selection_make(&selection, question) && require_detail(question, DETAIL_PASSES);
    if (answerable) {
        narrow(&selection, question->report);
        add(question->report, &selection, question->limit);
    }
    selection_free(&selection);
    return answerable;
}

static bool answer_passes(const Question *question) {
    return answer_with(question, selection_keep_steady, add_pass_costs);
}

static bool answer_labels(const Question *question) {
    return answer_with(question, selection_keep_steady, add_label_costs);
}

static bool answer_pipelines(const Question *question) {
    return answer_with(question, selection_keep_for_pipelines, add_pipeline_costs);
}

static bool answer_commands(const Question *question) {
    return answer_with(question, selection_keep_for_pipelines, add_command_costs);
}

const View passes_view = {.name = "passes", .summary = "GPU time by pass", .answer = answer_passes};
const View labels_view = {
    .name = "labels", .summary = "GPU time by label", .answer = answer_labels};
const View pipelines_view = {
    .name = "pipelines", .summary = "GPU time by pipeline", .answer = answer_pipelines};
const View commands_view = {
    .name = "commands",
    .summary = "GPU time by draw, dispatch, copy and barrier command",
    .answer = answer_commands,
};
