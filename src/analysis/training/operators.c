#include "analysis/training/operators.h"

#include "analysis/names.h"
#include "analysis/tally.h"
#include "analysis/training/waits.h"
#include "base/units.h"
#include "wire/training.h"

enum {
    // Operators are learnt from the first so many zones, and looked for in so many frames.
    MOST_ZONES = 1000000,
    MOST_FRAMES = 32,
    USUAL_LIMIT = 20,
};

static Map operator_names(Model *model) {
    Map names = {0};
    Text kind = model_find_text(model, KIND_OPERATOR);
    if (kind < 0) {
        return names;
    }

    int64_t count = 0;
    each_scanned (ZoneRow, zone, model,
                  &(Scan){.columns = COLUMN_BIT(ZoneRow, name) | COLUMN_BIT(ZoneRow, kind)}) {
        if (zone->kind == kind) {
            map_put(&names, (uint64_t)zone->name, true);
        }
        if (++count == MOST_ZONES) {
            break;
        }
    }
    return names;
}

// Marking operators disturbs a frame, unless the program does it itself.
static Selection labelled_part(const Selection *selection) {
    Map labelled = {0};
    for (size_t index = selection->frames.count; index-- > 0 && labelled.count < MOST_FRAMES;) {
        const FrameRow *frame = selection->frames.items[index];
        if (frame->disturbed == true) {
            map_put(&labelled, (uint64_t)frame->id, true);
        }
    }

    Selection part = selection_copy(selection);
    selection_keep_among(&part, &labelled);
    selection_keep_steady(&part, NULL);
    map_free(&labelled);
    return part;
}

static const char *costliest_work(Model *model, const Tally *ranked_work, Text label) {
    array_each (group, &ranked_work->groups) {
        if (group->first == label) {
            return model_text(model, group->second);
        }
    }
    return NULL;
}

static void add_costs(Report *report, const Selection *part, const Map *names, int64_t limit) {
    static const Column columns[] = {
        {"name", "Operator", UNIT_TEXT},
        {"kernel", "Its costliest kernel or copy", UNIT_TEXT},
        EVENT_GROUP_COLUMNS,
        {0},
    };
    Tally operators = {0};
    Tally work = {0};
    each_total (total, selection_scope(part), WORK_KINDS) {
        Text label = map_get(names, (uint64_t)total->label) ? total->label : 0;
        tally_add_total(&operators, (GroupKey){.first = label}, total);
        tally_add_total(&work, (GroupKey){.first = label, .second = total->name}, total);
    }
    int64_t whole = tally_sum(&operators).total_ns;
    tally_rank(&operators);
    tally_rank(&work);

    Table *table = report_add_table(
        report,
        &(Table){.key = "operators", .title = "Most expensive operators", .columns = columns});
    table_hide(report, table, (const char *[]){"mean_ns", "max_ns", NULL});
    operators.groups.count = table_limit(table, operators.groups.count, limit);
    array_each (group, &operators.groups) {
        table_add(table, text_cell(group->first ? model_text(part->model, group->first) : "(none)"),
                  text_cell(costliest_work(part->model, &work, group->first)),
                  EVENT_GROUP_CELLS(group, part->frames.count, whole));
    }
    tally_free(&operators);
    tally_free(&work);
}

// Another profiler's operators are zones, but label nothing.
static bool labels_work(const Selection *part, const Map *names) {
    each_total (total, selection_scope(part), WORK_KINDS) {
        if (map_get(names, (uint64_t)total->label)) {
            return true;
        }
    }
    return false;
}

void add_operator_costs(Report *report, const Selection *selection, int64_t limit) {
    Map names = operator_names(selection->model);
    if (names.count == 0) {
        return;
    }

    Selection part = labelled_part(selection);
    if (labels_work(&part, &names)) {
        add_costs(report, &part, &names, limit);
        if (part.frames.count < selection->frames.count) {
            report_note(report, "Operators are from %s of the %s frames.",
                        format_count((int64_t)part.frames.count).text,
                        format_count((int64_t)selection->frames.count).text);
        }
    }
    selection_free(&part);
    map_free(&names);
}

static bool list_operators(const Question *question, Selection *selection) {
    Report *report = question->report;
    int64_t limit = limit_or(question, USUAL_LIMIT);
    add_operator_costs(report, selection, limit);

    Selection part = labelled_part(selection);
    add_operator_waits(report, &part, limit);
    selection_free(&part);

    if (report->tables.count == 0) {
        report_note(report, "No operator is marked here. `strobo record --operators all` marks "
                            "those of PyTorch in every step.");
    }
    return true;
}

static bool answer(const Question *question) {
    return answer_about_selection(question, list_operators);
}

const View operators_view = {
    .name = "operators",
    .summary = "GPU time by the operator that launched it, and the operators that wait",
    .answer = answer,
};
