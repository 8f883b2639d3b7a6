// The `idle` view: why the GPU had nothing to do.
#include "analysis/cpu/blame.h"
#include "analysis/names.h"
#include "analysis/overlap.h"
#include "analysis/tally.h"
#include "analysis/training/gaps.h"
#include "base/units.h"

enum {
    MOST_EVENTS = 2000000,
    USUAL_GAPS = 10,
    MOST_GAPS = 1000,
};

static Cell per_frame_cell(const Selection *selection, const Idleness *idleness, int64_t time_ns) {
    return per_cell(scaled_to_whole(idleness, time_ns), (int64_t)selection->frames.count);
}

static void add_total(Report *report, const Selection *selection, const Idleness *idleness) {
    static const Column columns[] = {
        {"examined_ns", "Examined", UNIT_DURATION},
        {"idle_ns", "GPU idle", UNIT_DURATION},
        {"share", "Share", UNIT_SHARE},
        {"per_frame_ns", "Per frame", UNIT_DURATION},
        {0},
    };
    Table *table = report_add_table(
        report, &(Table){.key = "idle", .columns = columns, .shape = SHAPE_RECORD});
    table_add(table, integer_cell(idleness->examined_ns), integer_cell(idleness->idle_ns),
              share_cell(idleness->idle_ns, idleness->examined_ns),
              per_frame_cell(selection, idleness, idleness->idle_ns));
}

static void add_causes(Report *report, const Selection *selection, const Idleness *idleness) {
    static const Column columns[] = {
        {"cause", NULL, UNIT_TEXT},
        {"title", "The GPU idles", UNIT_TEXT},
        {"per_frame_ns", "Per frame", UNIT_DURATION},
        {"share", "Of the time", UNIT_SHARE},
        {"total_ns", "Total", UNIT_DURATION},
        {"gaps", "Gaps", UNIT_COUNT},
        {"start_ns", NULL, UNIT_TIME},
        {"duration_ns", "Longest", UNIT_DURATION},
        {0},
    };
    Tally ranking = {0};
    for (Cause cause = 0; cause < CAUSE_COUNT; cause++) {
        if (idleness->causes[cause].time_ns) {
            tally_add(&ranking, cause, 0, idleness->causes[cause].time_ns);
        }
    }
    tally_rank(&ranking);

    Table *table =
        report_add_table(report, &(Table){.key = "causes", .title = "Causes", .columns = columns});
    array_each (group, &ranking.groups) {
        const CauseWords *words = &cause_words[group->first];
        const CauseTotal *total = &idleness->causes[group->first];
        table_add(table, text_cell(words->key), text_cell(words->title),
                  per_frame_cell(selection, idleness, total->time_ns),
                  share_cell(total->time_ns, idleness->examined_ns), integer_cell(total->time_ns),
                  integer_cell(total->count),
                  integer_cell(total->count ? total->longest.span.start : MISSING),
                  optional_cell(span_length(total->longest.span)));
    }
    tally_free(&ranking);
}

static void add_gaps(Report *report, const Selection *selection, const Idleness *idleness) {
    static const Column columns[] = {
        {"start_ns", "At", UNIT_TIME},
        {"duration_ns", "Length", UNIT_DURATION},
        {"cause", NULL, UNIT_TEXT},
        {"title", "Mostly", UNIT_TEXT},
        {"function", "The CPU is in", UNIT_TEXT},
        {"frame", NULL, UNIT_PLAIN},
        {"frame_number", "Frame", UNIT_PLAIN},
        {"call", NULL, UNIT_PLAIN},
        {0},
    };
    Model *model = selection->model;
    bool is_sampled = has_cpu_samples(model);
    CpuScope cpu = is_sampled ? cpu_scope(selection, 0) : (CpuScope){0};

    Table *table = report_add_table(
        report, &(Table){.key = "gaps", .title = "Longest gaps", .columns = columns});
    table_limit(table, idleness->longest.count, 0);
    array_each (gap, &idleness->longest) {
        table_add(table, integer_cell(gap->span.start), integer_cell(span_length(gap->span)),
                  text_cell(cause_words[gap->cause].key), text_cell(cause_words[gap->cause].title),
                  text_cell(is_sampled ? culprit_of(&cpu, gap->span, &report->arena) : NULL),
                  id_cell(gap->frame), frame_number_cell(model, gap->frame), id_cell(gap->call));
    }
    cpu_scope_free(&cpu);
}

static bool explain_idleness(const Question *question, Selection *selection) {
    Report *report = question->report;
    selection_keep_steady(selection, report);
    int64_t limit = limit_or(question, USUAL_GAPS);
    Idleness idleness = idleness_of(selection, MOST_EVENTS,
                                    (size_t)(limit ? smaller(limit, MOST_GAPS) : MOST_GAPS));

    if (selection_gpu_busy(selection) == MISSING) {
        report_note(report, "There is no timed GPU work here, and so no gap to explain.");
    } else {
        add_total(report, selection, &idleness);
        add_causes(report, selection, &idleness);
        add_gaps(report, selection, &idleness);
    }
    if (idleness.examined_ns < idleness.whole_ns) {
        report_note(report, "This is a sample of %s. Choose a part with --frames or --time.",
                    format_duration(idleness.whole_ns).text);
    }
    if (model_rows(selection->model, TABLE_LOSS).count) {
        report_note(report, "Some records were lost, and lost work looks like a gap.");
    }
    array_free(&idleness.longest);
    return true;
}

static bool answer(const Question *question) {
    return answer_about_selection(question, explain_idleness);
}

const View idle_view = {
    .name = "idle",
    .summary = "why the GPU had nothing to do: data, synchronisations, copies or launches",
    .answer = answer,
};
