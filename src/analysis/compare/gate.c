#include "analysis/compare/gate.h"

#include "base/units.h"

#include <math.h>

// A part that adds less than this share to the GPU's time fails no build, however much it grew.
#define LEAST_EFFECT 0.001

static const char *const kind_words[SUBJECT_KINDS] = {
    [SUBJECT_PASS] = "pass ",   [SUBJECT_PIPELINE] = "pipeline ", [SUBJECT_COMMAND] = "command ",
    [SUBJECT_LABEL] = "label ", [SUBJECT_OVERALL] = "",
};

static bool is_overall(const Change *change) {
    return change->subject->kind == SUBJECT_OVERALL;
}

static double find_gpu_time(const Changes *changes) {
    array_each (change, changes) {
        if (is_overall(change) && strcmp(change->subject->name, GPU_BUSY) == 0) {
            return change->weight;
        }
    }
    return 0;
}

static bool exceeds(const Change *change, double limit, double gpu_time) {
    return change->share > limit &&
           (is_overall(change) || change->effect >= LEAST_EFFECT * gpu_time);
}

static bool trips(const Change *change, double limit, double gpu_time) {
    return change->outcome == OUTCOME_MORE && exceeds(change, limit, gpu_time);
}

static bool is_suspect(const Change *change, double limit, double gpu_time) {
    return change->outcome == OUTCOME_MAYBE_MORE && exceeds(change, limit, gpu_time);
}

// Whether it may have made the whole slower by the limit, for all that the data shows.
static bool is_doubtful(const Change *change, double limit, double gpu_time) {
    if (is_overall(change)) {
        return change->outcome == OUTCOME_VANISHED || fmax(change->ceiling, change->share) > limit;
    }
    if (change->outcome == OUTCOME_UNKNOWN) {
        return fmax(change->weight, change->effect) > limit * gpu_time;
    }
    return change->ceiling > limit && change->ceiling * change->weight > limit * gpu_time;
}

// The largest of the most telling kind, or NULL.
static const Change *find_first(const Changes *changes, double limit,
                                bool (*qualifies)(const Change *, double, double)) {
    double gpu_time = find_gpu_time(changes);
    const Change *first = NULL;
    array_each (change, changes) {
        if (is_timed(change->subject) && qualifies(change, limit, gpu_time) &&
            (!first || change->subject->kind < first->subject->kind)) {
            first = change;
        }
    }
    return first;
}

static bool is_measured(const Change *change, double limit, double gpu_time) {
    (void)limit;
    (void)gpu_time;
    return !isnan(change->ceiling);
}

static bool is_uncleared(const Change *change, double limit, double gpu_time) {
    return change->outcome != OUTCOME_APPEARED && change->outcome != OUTCOME_VANISHED &&
           !(change->ceiling <= limit) && change->weight * limit >= LEAST_EFFECT * gpu_time;
}

static const char *describe(Report *report, const Change *change) {
    const char *quote = is_overall(change) ? "" : "\"";
    return arena_format(&report->arena, "%s%s%s%s", kind_words[change->subject->kind], quote,
                        change->subject->name, quote);
}

static const char *explain_doubt(Report *report, const Change *change) {
    const char *what = describe(report, change);
    if (change->outcome == OUTCOME_VANISHED) {
        return arena_format(&report->arena, "the new side has no %s", what);
    }
    if (isnan(change->ceiling)) {
        return arena_format(&report->arena, "%s has too few samples; give several runs a side",
                            what);
    }
    return arena_format(&report->arena,
                        "%s could be up to %s slower; record more frames or more runs", what,
                        format_share(change->ceiling).text);
}

static Verdict decide(Report *report, const Changes *changes, double limit, const char **reason) {
    const Change *change = find_first(changes, limit, trips);
    if (change) {
        *reason = arena_format(&report->arena, "%s is %s slower", describe(report, change),
                               format_share(change->share).text);
        return VERDICT_FAILED;
    }

    change = find_first(changes, limit, is_suspect);
    if (change) {
        *reason = arena_format(&report->arena,
                               "%s looks %s slower, but other parts moved too, so it may be noise "
                               "between runs; give several runs a side",
                               describe(report, change), format_share(change->share).text);
        return VERDICT_UNDECIDED;
    }

    if (!find_first(changes, limit, is_measured)) {
        *reason = arena_format(&report->arena,
                               "too little data; each side needs %d frames, %d executions of one "
                               "thing, or several runs",
                               LEAST_SAMPLES, LEAST_SAMPLES);
        return VERDICT_UNDECIDED;
    }

    change = find_first(changes, limit, is_doubtful);
    if (change) {
        *reason = explain_doubt(report, change);
        return VERDICT_UNDECIDED;
    }

    change = find_first(changes, limit, is_uncleared);
    if (change && !is_overall(change)) {
        report_note(report,
                    "The whole is within the limit, but noise could hide more than that in "
                    "small parts, such as %s.",
                    describe(report, change));
    }
    *reason = "nothing is slower by more than the limit";
    return VERDICT_PASSED;
}

Verdict add_gate(Report *report, const Changes *changes, double limit) {
    static const char *const names[] = {[VERDICT_PASSED] = "passed",
                                        [VERDICT_FAILED] = "failed",
                                        [VERDICT_UNDECIDED] = "undecided"};
    static const Column columns[] = {
        {"verdict", "Gate", UNIT_TEXT},
        {"limit", "Limit", UNIT_SHARE},
        {"reason", "Reason", UNIT_TEXT},
        {0},
    };
    const char *reason;
    Verdict verdict = decide(report, changes, limit, &reason);

    Table *table =
        report_add_table(report, &(Table){.key = "gate", .columns = columns, .shape = SHAPE_FACTS});
    table_add(table, text_cell(names[verdict]), real_cell(limit), text_cell(reason));
    return verdict;
}
