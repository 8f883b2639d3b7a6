// The CPU time spent in calls that submit, present, acquire, wait or compile.
#include "analysis/names.h"
#include "analysis/selection.h"
#include "analysis/tally.h"

static bool list_calls(const Question *question, Selection *selection) {
    static const Column columns[] = {
        {"name", "Call", UNIT_TEXT},
        {"kind", "Kind", UNIT_TEXT},
        GROUP_COLUMNS,
        {"call", NULL, UNIT_PLAIN},
        {0},
    };
    Model *model = question->model;
    Tally tally = {0};

    Scan scan = selection_event_scan(selection, 0, 0);
    each_scanned (CallRow, call, model, &scan) {
        if (selection_has_call(selection, call)) {
            GroupKey key = {.first = call->name, .second = call->kind};
            tally_add_member(&tally, key, call->id, call->duration_ns);
        }
    }
    tally_rank(&tally);

    Table *table = report_add_table(question->report, &(Table){.key = "calls", .columns = columns});
    int64_t duration = selection_duration(selection);
    tally.groups.count = table_limit(table, tally.groups.count, question->limit);
    array_each (group, &tally.groups) {
        table_add(table, name_cell(model, group->first), name_cell(model, group->second),
                  GROUP_CELLS(group, selection->frames.count, duration), id_cell(group->worst));
    }
    tally_free(&tally);
    return true;
}

static bool answer(const Question *question) {
    return answer_about_selection(question, list_calls);
}

const View calls_view = {
    .name = "calls",
    .summary = "CPU time in calls that submit, present, wait or compile",
    .answer = answer,
};
