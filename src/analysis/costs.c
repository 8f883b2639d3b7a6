#include "analysis/costs.h"

#include "analysis/names.h"
#include "analysis/pipelines.h"
#include "analysis/require.h"
#include "analysis/tally.h"
#include "base/units.h"

static void add_costs_by_name(Report *report, const Selection *selection, int64_t limit,
                              uint32_t kinds, const Table *model) {
    Tally tally = {0};
    each_total (total, selection_scope(selection), kinds) {
        if (!are_expanded_draws(total)) {
            tally_add_total(&tally, (GroupKey){.first = total->name, .second = total->label},
                            total);
        }
    }
    tally_rank(&tally);

    Table *table = report_add_table(report, model);
    int64_t busy = tally.groups.count ? selection_gpu_busy(selection) : MISSING;
    tally.groups.count = table_limit(table, tally.groups.count, limit);
    array_each (group, &tally.groups) {
        table_add(table, name_cell(selection->model, group->first),
                  name_cell(selection->model, group->second),
                  EVENT_GROUP_CELLS(group, selection->frames.count, busy));
    }
    tally_free(&tally);
}

void add_pass_costs(Report *report, const Selection *selection, int64_t limit) {
    static const Column columns[] = {
        {"name", "Pass", UNIT_TEXT}, {"label", "Label", UNIT_TEXT}, EVENT_GROUP_COLUMNS, {0}};
    add_costs_by_name(
        report, selection, limit, KIND_BIT(EVENT_PASS),
        &(Table){.key = "passes", .title = "Most expensive passes", .columns = columns});
}

void add_label_costs(Report *report, const Selection *selection, int64_t limit) {
    static const Column columns[] = {
        {"name", "Label", UNIT_TEXT}, {"label", "Inside", UNIT_TEXT}, EVENT_GROUP_COLUMNS, {0}};
    add_costs_by_name(
        report, selection, limit, KIND_BIT(EVENT_LABEL),
        &(Table){.key = "labels", .title = "Most expensive labels", .columns = columns});
}

void add_command_costs(Report *report, const Selection *selection, int64_t limit) {
    static const Column columns[] = {
        {"name", "Command", UNIT_TEXT}, {"label", "Label", UNIT_TEXT}, EVENT_GROUP_COLUMNS, {0}};
    add_costs_by_name(
        report, selection, limit, WORK_KINDS & ~KIND_BIT(EVENT_PASS),
        &(Table){.key = "commands", .title = "Most expensive commands", .columns = columns});
}

void selection_keep_for_pipelines(Selection *selection, Report *report) {
    if (selection->frames.count == 0) {
        return;
    }

    EventScope scope = selection_scope(selection);
    Map deep = frames_with_timed_draws(&scope);
    if (deep.count && selection_keep_among(selection, &deep) && report) {
        report_note(report,
                    "Figures for draws and pipelines come from the %s frame%s with timed draws.",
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
    return answer_with(question, selection_keep_for_pipelines, add_pipeline_details);
}

static bool answer_commands(const Question *question) {
    return answer_with(question, selection_keep_for_pipelines, add_command_costs);
}

const View passes_view = {.name = "passes", .summary = "GPU time by pass", .answer = answer_passes};
const View labels_view = {
    .name = "labels", .summary = "GPU time by label", .answer = answer_labels};
const View pipelines_view = {.name = "pipelines",
                             .summary = "GPU time, shaders and compile time by pipeline",
                             .answer = answer_pipelines};
const View commands_view = {
    .name = "commands",
    .summary = "GPU time by draw, dispatch, copy and barrier command",
    .answer = answer_commands,
};
