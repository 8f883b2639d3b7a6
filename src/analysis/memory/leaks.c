#include "analysis/memory/leaks.h"

#include "analysis/memory/ranking.h"

#include <math.h>

// A long list of stacks would bury the groups that they belong to.
enum {
    MOST_STACKS_SHOWN = 3
};

#define AS_KEY(constant, key, title) key,
#define AS_TITLE(constant, key, title) title,
static const char *const class_keys[] = {LEAK_CLASSES(AS_KEY)};
static const char *const class_titles[] = {LEAK_CLASSES(AS_TITLE)};
static const char *const verdict_names[] = {"not growing", "growing", "undecided"};

static int64_t whole_bytes(double rate) {
    return fabs(rate) < 0x1p62 ? llround(rate) : MISSING;
}

static Ranking rank(const Suspects *suspects, bool by_rate, int64_t limit, Table *table) {
    Ranking ranking = {.limit = limit};
    array_each (suspect, suspects) {
        int64_t bytes =
            by_rate ? whole_bytes(suspect->growth.bytes_per_second) : suspect->members.bytes;
        ranking_offer(&ranking, suspect, bytes > 0 ? bytes : INT64_MIN + suspect->members.count);
    }
    ranking_finish(&ranking, table);
    return ranking;
}

static void add_verdict(const Scope *scope, const LeakSearch *search) {
    static const Column columns[] = {
        {"verdict", "Memory is", UNIT_TEXT},
        {"frames", "Frames judged", UNIT_COUNT},
        {"start_ns", "From", UNIT_TIME},
        {"end_ns", "To", UNIT_TIME},
        {0},
    };
    const Course *course = &search->course;
    Table *table = report_add_table(
        scope->report, &(Table){.key = "verdict", .columns = columns, .shape = SHAPE_RECORD});
    table_add(table, text_cell(verdict_names[search->verdict]),
              integer_cell(course->by_frames ? (int64_t)course->step_ends.count - 1 : MISSING),
              integer_cell(course->step_ends.items[0]),
              integer_cell(*array_last(&course->step_ends)));

    if (!course->long_enough && has_memory_records(scope->model)) {
        report_note(scope->report, "This is too short to tell growth from loading. Take at least "
                                   "9 frames, or a second of work.");
    }
}

static void add_points(const Scope *scope, const LeakSearch *search) {
    Table *table = add_points_table(scope->report);
    add_point(table, scope, "from", search->from);
    add_point(table, scope, "to", search->to);
    if (search->kind == SEARCH_THREE_POINTS) {
        add_point(table, scope, "alive at", search->alive_at);
    }
}

static void add_totals(const Scope *scope, const LeakSearch *search) {
    static const Column columns[] = {
        {"class", NULL, UNIT_TEXT},       {"title", "", UNIT_TEXT},
        {"groups", "Groups", UNIT_COUNT}, {"count", "Count", UNIT_COUNT},
        {"bytes", "Size", UNIT_BYTES},    {0},
    };
    Table *table = report_add_table(scope->report, &(Table){.key = "totals", .columns = columns});

    for (LeakClass category = 0; category < CLASS_COUNT; category++) {
        const Suspects *suspects = &search->classes[category];
        int64_t count = 0;
        int64_t bytes = suspects->count ? MISSING : 0;
        array_each (suspect, suspects) {
            count += suspect->members.count;
            add_bytes(&bytes, suspect->members.bytes);
        }
        if (leak_search_has(search, category)) {
            table_add(table, text_cell(class_keys[category]), text_cell(class_titles[category]),
                      integer_cell((int64_t)suspects->count), integer_cell(count),
                      integer_cell(bytes));
        }
    }
}

static void add_stacks(const Scope *scope, const Ranking *growing) {
    Table *table = add_stack_table(scope->report, "stacks", "Where the growing ones are made");
    for (size_t index = 0; index < growing->best.count && index < MOST_STACKS_SHOWN; index++) {
        const Suspect *suspect = growing->best.items[index].item;
        add_stack_frames(scope->report, table, scope->model, suspect->members.stack);
    }
}

static void add_growing(const Scope *scope, const Suspects *suspects) {
    static const Column columns[] = {
        MEMBER_COLUMNS,
        {"trend", "Trend", UNIT_TEXT},
        {"bytes_per_frame", "Per frame", UNIT_BYTES},
        {"bytes_per_second", "Per second", UNIT_BYTES},
        {"count_per_frame", NULL, UNIT_REAL},
        {"never_freed", "Never freed", UNIT_COUNT},
        ORIGIN_COLUMNS,
        {0},
    };
    Report *report = scope->report;
    Table *table = report_add_table(report, &(Table){.key = class_keys[CLASS_GROWING],
                                                     .title = class_titles[CLASS_GROWING],
                                                     .columns = columns});
    Ranking ranking = rank(suspects, true, scope->question->limit, table);
    array_each (ranked, &ranking.best) {
        const Suspect *suspect = ranked->item;
        const Growth *growth = &suspect->growth;
        OriginCells origin = origin_cells(&scope->origins, suspect->members.stack, report);
        table_add(table, MEMBER_CELLS(&suspect->members, report),
                  text_cell(growth->kind == TREND_STEADY ? "steady" : "sawtooth"),
                  integer_cell(whole_bytes(growth->bytes_per_frame)),
                  integer_cell(whole_bytes(growth->bytes_per_second)),
                  real_cell(growth->count_per_frame), integer_cell(suspect->never_freed),
                  ORIGIN_CELLS(origin));
    }
    add_stacks(scope, &ranking);
    array_free(&ranking.best);
}

static void add_class(const Scope *scope, const Suspects *suspects, LeakClass category) {
    static const Column columns[] = {MEMBER_COLUMNS, ORIGIN_COLUMNS, {0}};
    Report *report = scope->report;
    Table *table = report_add_table(
        report,
        &(Table){.key = class_keys[category], .title = class_titles[category], .columns = columns});

    Ranking ranking = rank(suspects, false, scope->question->limit, table);
    array_each (ranked, &ranking.best) {
        const Members *members = &((const Suspect *)ranked->item)->members;
        OriginCells origin = origin_cells(&scope->origins, members->stack, report);
        table_add(table, MEMBER_CELLS(members, report), ORIGIN_CELLS(origin));
    }
    array_free(&ranking.best);
}

static void add_search(const Scope *scope, const LeakSearch *search) {
    add_verdict(scope, search);
    if (search->kind != SEARCH_WHOLE_RUN) {
        add_points(scope, search);
    }
    add_totals(scope, search);
    add_growing(scope, &search->classes[CLASS_GROWING]);
    for (LeakClass category = CLASS_GROWING + 1; category < CLASS_COUNT; category++) {
        if (leak_search_has(search, category)) {
            add_class(scope, &search->classes[category], category);
        }
    }

    if (search->classes[CLASS_GROWING].count && !scope->origins.all.count) {
        report_note(scope->report, "To see which lines make them, record with --stacks.");
    }
}

static bool give_leaks(const Scope *scope) {
    LeakSearch search;
    bool searched = leak_search_run(&search, scope);
    if (searched) {
        add_search(scope, &search);
    }
    leak_search_free(&search);
    return searched;
}

LeakVerdict leak_verdict(const Report *report) {
    const char *name = table_row(report->tables.items[0], 0)->text;
    LeakVerdict verdict = 0;
    while (verdict < VERDICT_UNDECIDED && name != verdict_names[verdict]) {
        verdict++;
    }
    return verdict;
}

static Leak leak_of(const Scope *scope, const Suspect *suspect, Arena *arena) {
    return (Leak){
        .kind = suspect->members.kind,
        .name = members_name(&suspect->members, arena),
        .where = origin_where(&scope->origins, suspect->members.stack, arena),
        .example = suspect->members.example,
        .count = suspect->members.count,
        .bytes = suspect->members.bytes,
        .bytes_per_frame = suspect->growth.bytes_per_frame,
        .bytes_per_second = suspect->growth.bytes_per_second,
    };
}

Leaks find_growing(Model *model, Arena *arena) {
    if (!has_memory_records(model)) {
        return (Leaks){0};
    }

    Report report = {0};
    Error error;
    Question question = {
        .model = model, .arguments = &(Arguments){0}, .report = &report, .error = &error};
    Scope scope;
    LeakSearch search = {0};
    Leaks leaks = {0};

    if (scope_open(&scope, &question) && leak_search_run(&search, &scope) &&
        search.verdict == VERDICT_GROWING) {
        Ranking ranking = rank(&search.classes[CLASS_GROWING], true, 0, &(Table){0});
        array_each (ranked, &ranking.best) {
            array_add(&leaks, leak_of(&scope, ranked->item, arena));
        }
        array_free(&ranking.best);
    }

    leak_search_free(&search);
    scope_close(&scope);
    report_free(&report);
    return leaks;
}

static bool answer(const Question *question) {
    return answer_in_scope(question, give_leaks);
}

static const Option options[] = {
    {.name = "from", .value = "POINT", .help = "compare two points: this is the base"},
    {.name = "to", .value = "POINT", .help = "the later point; the end by default"},
    {.name = "alive-at", .value = "POINT", .help = "what was made between them and lives at this"},
    GROUPING_OPTION,
    FILTER_OPTIONS,
    DEVICE_OPTION,
    {0},
};

const View leaks_view = {
    .name = "leaks",
    .summary = "the resources that pile up or are never destroyed",
    .options = options,
    .answer = answer,
};
