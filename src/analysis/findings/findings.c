#include "analysis/findings/findings.h"

#include "analysis/findings/inquiry.h"
#include "analysis/names.h"
#include "base/units.h"

const char *time_in_words(const Inquiry *inquiry, int64_t total_ns) {
    int64_t frames = (int64_t)inquiry->steady.frames.count;
    return arena_format(inquiry->arena, "%s %s", format_duration(total_ns / larger(frames, 1)).text,
                        frames ? "a frame" : "in all");
}

const char *count_in_words(const Inquiry *inquiry, int64_t count) {
    int64_t frames = (int64_t)inquiry->steady.frames.count;
    if (frames && count % frames == 0) {
        return arena_format(inquiry->arena, "%s a frame", format_count(count / frames).text);
    }
    return frames ? arena_format(inquiry->arena, "%s in %s frames", format_count(count).text,
                                 format_count(frames).text)
                  : arena_format(inquiry->arena, "%s in all", format_count(count).text);
}

static double weight_of(const Finding *finding) {
    double share = (double)finding->cost_ns / (double)larger(finding->whole_ns, 1);
    return share > finding->weight ? share : finding->weight;
}

static int by_weight(const void *left, const void *right) {
    const Finding *one = left;
    const Finding *other = right;
    int order = ORDER(weight_of(other), weight_of(one));
    return order ? order : strcmp(one->title, other->title);
}

static void add_finding(Table *table, Model *model, const Finding *finding) {
    int64_t cost = finding->cost_ns ? finding->cost_ns : MISSING;
    bool placed = finding->span.end > finding->span.start;
    table_add(table, integer_cell((int64_t)table->row_count + 1), text_cell(finding->kind),
              text_cell(finding->title), text_cell(finding->evidence), text_cell(finding->cost),
              text_cell(finding->advice), integer_cell(cost), share_cell(cost, finding->whole_ns),
              optional_cell(finding->cost_bytes), text_cell(finding->view), id_cell(finding->frame),
              frame_number_cell(model, finding->frame), id_cell(finding->event),
              id_cell(finding->call), id_cell(finding->pipeline), id_cell(finding->resource),
              integer_cell(placed ? finding->span.start : MISSING),
              integer_cell(placed ? finding->span.end - finding->span.start : MISSING));
}

static Table *add_findings(Report *report, Evidence evidence, int64_t limit) {
    static const Column columns[] = {
        {"rank", NULL, UNIT_COUNT},
        {"kind", NULL, UNIT_TEXT},
        {"title", "Finding", UNIT_TEXT},
        {"evidence", "Evidence", UNIT_TEXT},
        {"cost", "Cost", UNIT_TEXT},
        {"advice", "Try", UNIT_TEXT},
        {"cost_ns", NULL, UNIT_DURATION},
        {"cost_share", NULL, UNIT_SHARE},
        {"cost_bytes", NULL, UNIT_BYTES},
        {"view", "See view", UNIT_TEXT},
        {"frame", NULL, UNIT_PLAIN},
        {"frame_number", "Frame", UNIT_PLAIN},
        {"event", "Event", UNIT_PLAIN},
        {"call", NULL, UNIT_PLAIN},
        {"pipeline", NULL, UNIT_PLAIN},
        {"resource", NULL, UNIT_PLAIN},
        {"start_ns", NULL, UNIT_TIME},
        {"duration_ns", NULL, UNIT_DURATION},
        {0},
    };
    Inquiry inquiry = {
        .model = evidence.all->model,
        .report = report,
        .arena = &report->arena,
        .all = evidence.all,
        .steady = *evidence.steady,
        .activity = evidence.activity,
    };
    look_at_pacing(&inquiry);
    look_at_idling(&inquiry);
    look_at_compiles(&inquiry);
    look_at_stalls(&inquiry);
    look_at_barriers(&inquiry);
    look_at_targets(&inquiry);
    look_at_memory(&inquiry);
    array_sort(&inquiry.findings, by_weight);

    Table *table = report_add_table(report, &(Table){.key = "findings", .columns = columns});
    inquiry.findings.count = table_limit(table, inquiry.findings.count, limit);
    array_each (finding, &inquiry.findings) {
        add_finding(table, inquiry.model, finding);
    }
    array_free(&inquiry.findings);
    return table;
}

void add_finding_headlines(Report *report, Evidence evidence, int64_t limit) {
    Table *table = add_findings(report, evidence, limit);
    table->title = "Findings, which the findings view explains";
    table_hide(report, table,
               (const char *[]){"evidence", "advice", "view", "frame_number", "event", NULL});
}

static bool list_findings(const Question *question, Selection *selection) {
    Selection steady = selection_copy(selection);
    selection_keep_steady(&steady, NULL);
    Activity activity = activity_of(&steady);
    Table *table =
        add_findings(question->report, (Evidence){selection, &steady, &activity}, question->limit);
    activity_free(&activity);
    selection_free(&steady);

    table->as_cards = true;
    if (table->row_count == 0) {
        report_note(question->report, "Nothing stands out.");
    }
    return true;
}

static bool answer(const Question *question) {
    return answer_about_selection(question, list_findings);
}

const View findings_view = {
    .name = "findings",
    .summary = "what is worth fixing, with the evidence and the cost",
    .answer = answer,
};
