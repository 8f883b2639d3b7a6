#include "analysis/memory/runs.h"

#include "analysis/memory/groups.h"
#include "analysis/memory/point.h"
#include "analysis/memory/ranking.h"

typedef struct {
    Scope scope;
    Point point;
    LifeGroups groups;
    Members *alive; // for each group
} Run;

typedef struct {
    Members base;
    Members newer;
} Pair;

typedef Array(Pair) Pairs;

// Stacks can tell groups apart only if both runs have them.
static bool open_run(Run *run, const Question *question, bool with_stacks) {
    return scope_open(&run->scope, question) &&
           argument_point(&run->scope, "at", "peak", &run->point) &&
           life_groups_make(&run->groups, &run->scope,
                            with_stacks ? GROUP_ACROSS_RUNS : GROUP_BY_NAME);
}

static void close_run(Run *run) {
    free(run->alive);
    life_groups_free(&run->groups);
    scope_close(&run->scope);
}

static void count_alive(Run *run) {
    run->alive = allocate(run->groups.all.count, sizeof *run->alive);
    for (Member member = {0}; next_member(&run->groups, &member);) {
        if (ALIVE_AT(&member.life, run->point.time_ns)) {
            members_add(&run->alive[member.group], &run->scope, &member.life);
        }
    }
}

static Members alive_under(const Run *run, uint64_t key) {
    size_t place = (size_t)map_get(&run->groups.places, key);
    return place ? run->alive[place - 1] : (Members){0};
}

static void add_if_changed(Pairs *pairs, const Run *base, const Run *newer, uint64_t key) {
    Pair pair = {alive_under(base, key), alive_under(newer, key)};
    if (pair.base.count != pair.newer.count || pair.base.bytes != pair.newer.bytes) {
        array_add(pairs, pair);
    }
}

static Pairs find_changes(const Run *base, const Run *newer) {
    Pairs pairs = {0};
    array_each (group, &newer->groups.all) {
        add_if_changed(&pairs, base, newer, group->key);
    }
    array_each (group, &base->groups.all) {
        if (!map_get(&newer->groups.places, group->key)) {
            add_if_changed(&pairs, base, newer, group->key);
        }
    }
    return pairs;
}

static int64_t bytes_change(const Pair *pair) {
    bool known = pair->base.bytes != MISSING && pair->newer.bytes != MISSING;
    return known ? pair->newer.bytes - pair->base.bytes : MISSING;
}

// A group that has gone is described by the base.
static void add_change(Table *table, const Run *base, const Run *newer, const Pair *pair) {
    Report *report = newer->scope.report;
    bool gone = pair->newer.count == 0;
    Members shown = gone ? pair->base : pair->newer;
    OriginCells origin = origin_cells(&(gone ? base : newer)->scope.origins, shown.stack, report);
    shown.count = pair->newer.count;
    shown.bytes = pair->newer.bytes;
    shown.example = pair->newer.example;

    table_add(table, MEMBER_CELLS(&shown, report), integer_cell(pair->base.count),
              integer_cell(pair->base.bytes), integer_cell(pair->newer.count - pair->base.count),
              integer_cell(bytes_change(pair)), ORIGIN_CELLS(origin));
}

static void add_changes(const Run *base, const Run *newer) {
    static const Column columns[] = {
        MEMBER_COLUMNS,
        {"base_count", "Base count", UNIT_COUNT},
        {"base_bytes", "Base size", UNIT_BYTES},
        {"count_change", NULL, UNIT_COUNT},
        {"bytes_change", "Change", UNIT_BYTES},
        ORIGIN_COLUMNS,
        {0},
    };
    Report *report = newer->scope.report;
    Table *points = add_points_table(report);
    add_point(points, &base->scope, "base", base->point);
    add_point(points, &newer->scope, "new", newer->point);

    Table *table = report_add_table(
        report, &(Table){.key = "changes", .title = "Memory that differs", .columns = columns});
    Pairs pairs = find_changes(base, newer);
    Ranking ranking = {.limit = newer->scope.question->limit};
    array_each (pair, &pairs) {
        int64_t change = bytes_change(pair);
        ranking_offer(&ranking, pair, change == MISSING ? 0 : llabs(change));
    }

    ranking_finish(&ranking, table);
    array_each (ranked, &ranking.best) {
        add_change(table, base, newer, ranked->item);
    }
    if (pairs.count == 0) {
        report_note(report, "Both runs hold the same resources at that point.");
    }
    array_free(&ranking.best);
    array_free(&pairs);
}

static bool answer(const Question *newer) {
    Model *base = newer->base;
    Question of_base = *newer;
    of_base.model = base;
    bool with_stacks = model_rows(base, TABLE_STACK_FRAME).count &&
                       model_rows(newer->model, TABLE_STACK_FRAME).count;

    Run runs[2] = {0};
    bool opened =
        open_run(&runs[0], &of_base, with_stacks) && open_run(&runs[1], newer, with_stacks);
    if (opened) {
        count_alive(&runs[0]);
        count_alive(&runs[1]);
        add_changes(&runs[0], &runs[1]);
    }
    if (lost_lifetimes(base) || lost_lifetimes(newer->model)) {
        report_note(newer->report, "These results are incomplete: a run lost records.");
    }
    close_run(&runs[0]);
    close_run(&runs[1]);
    return opened;
}

const View memory_runs_view = {.name = "leaks", .answer = answer};
