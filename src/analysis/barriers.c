#include "analysis/barriers.h"

#include "analysis/names.h"
#include "analysis/needless.h"
#include "analysis/require.h"

enum {
    MOST_RESOURCES_NAMED = 3
};

static const Option options[] = {{.name = "needless", .help = "only the needless ones"}, {0}};

static GroupKey key_of(const Total *total) {
    return (GroupKey){total->name, total->label, (int64_t)total->state};
}

static void add_own(Barriers *barriers, const Total *total) {
    Group *group = tally_add_total(&barriers->own, key_of(total), total);
    if (orders_only_reads(&barriers->parts, total->state) ||
        ((total->traits & TRAIT_REPEATED) && is_needless_twice(&barriers->parts, total->state))) {
        group->extra += total->count;
        tally_add_total(&barriers->needless, key_of(total), total);
    }
}

static void add_implied(Barriers *barriers, const Total *passes) {
    Group untimed = {
        .count = passes->count,
        .untimed = passes->count,
        .total_ns = MISSING,
        .max_ns = MISSING,
        .worst = passes->first,
    };
    tally_add_group(&barriers->implied, key_of(passes), &untimed);
}

Barriers survey_barriers(const Selection *selection) {
    Barriers barriers = {.parts = lookup_by(selection->model, BarrierRow, state)};
    each_total (total, selection_scope(selection), KIND_BIT(EVENT_BARRIER) | KIND_BIT(EVENT_PASS)) {
        if (total->kind == EVENT_BARRIER) {
            add_own(&barriers, total);
        } else if (lookup_first(&barriers.parts, total->state)) {
            add_implied(&barriers, total);
        }
    }

    tally_rank(&barriers.own);
    tally_rank(&barriers.needless);
    tally_rank(&barriers.implied);
    return barriers;
}

void barriers_free(Barriers *barriers) {
    lookup_free(&barriers->parts);
    tally_free(&barriers->own);
    tally_free(&barriers->needless);
    tally_free(&barriers->implied);
}

const char *why_needless(const Barriers *barriers, uint64_t state) {
    return orders_only_reads(&barriers->parts, state) ? "only orders reads after reads"
                                                      : "repeats the barrier just before it";
}

Table *add_parts_table(Report *report) {
    static const Column columns[] = {
        {"number", "#", UNIT_COUNT},
        {"scope", "Scope", UNIT_TEXT},
        {"resource", NULL, UNIT_PLAIN},
        {"resource_name", "Resource", UNIT_TEXT},
        {"part", NULL, UNIT_TEXT},
        {"source_stages", "After stages", UNIT_TEXT},
        {"target_stages", "Before stages", UNIT_TEXT},
        {"source_access", "After access", UNIT_TEXT},
        {"target_access", "Before access", UNIT_TEXT},
        {"old_layout", "From layout", UNIT_TEXT},
        {"new_layout", "To layout", UNIT_TEXT},
        {"reason", "Reason", UNIT_TEXT},
        {0},
    };
    return report_add_table(
        report, &(Table){.key = "parts", .title = "What is ordered", .columns = columns});
}

void add_barrier_parts(Table *table, const Lookup *parts, uint64_t state, int64_t number) {
    Model *model = parts->model;
    each_looked_up(BarrierRow, part, parts, state) {
        table_add(table, integer_cell(number), name_cell(model, part->scope),
                  id_cell(part->resource), resource_name_cell(model, part->resource),
                  name_cell(model, part->part), name_cell(model, part->source_stages),
                  name_cell(model, part->target_stages), name_cell(model, part->source_access),
                  name_cell(model, part->target_access), name_cell(model, part->old_layout),
                  name_cell(model, part->new_layout), name_cell(model, part->reason));
    }
}

static const char *list_resources(Arena *arena, const Lookup *parts, uint64_t state) {
    const char *list = NULL;
    Map named = {0};
    for (const BarrierRow *part = lookup_first(parts, state);
         part && named.count <= MOST_RESOURCES_NAMED; part = lookup_next(parts, part)) {
        if (part->resource && !map_get(&named, (uint64_t)part->resource)) {
            bool fits = named.count < MOST_RESOURCES_NAMED;
            list = join_words(arena, list,
                              fits ? resource_in_words(arena, parts->model, part->resource) : "…");
            map_put(&named, (uint64_t)part->resource, true);
        }
    }
    map_free(&named);
    return list;
}

static void add_totals(Report *report, const Selection *selection, const Barriers *barriers) {
    static const Column columns[] = {
        {"origin", "Origin", UNIT_TEXT},
        {"count", "Count", UNIT_COUNT},
        {"per_frame", "Per frame", UNIT_REAL},
        {"total_ns", "Total", UNIT_DURATION},
        {"share", "Of the time", UNIT_SHARE},
        {"needless", "Needless", UNIT_COUNT},
        {0},
    };
    Table *table = report_add_table(report, &(Table){.key = "totals", .columns = columns});
    int64_t frames = (int64_t)selection->frames.count;
    Group own = tally_sum(&barriers->own);
    Group implied = tally_sum(&barriers->implied);

    table_add(table, text_cell("program"), integer_cell(own.count), share_cell(own.count, frames),
              integer_cell(own.total_ns), share_cell(own.total_ns, selection_duration(selection)),
              integer_cell(tally_sum(&barriers->needless).count));
    table_add(table, text_cell("implied"), integer_cell(implied.count),
              share_cell(implied.count, frames), (Cell){0}, (Cell){0}, (Cell){0});
    if (implied.count) {
        report_note(report, "The time of an implied barrier is part of its pass's.");
    }
}

static void add_list(const Question *question, const Selection *selection,
                     const Barriers *barriers) {
    static const Column columns[] = {
        {"number", "#", UNIT_COUNT},
        {"origin", "Origin", UNIT_TEXT},
        {"name", "Name", UNIT_TEXT},
        {"label", "Label", UNIT_TEXT},
        {"state", NULL, UNIT_TEXT},
        {"resources", "Resources", UNIT_TEXT},
        EVENT_GROUP_COLUMNS,
        {"needless", "Needless", UNIT_COUNT},
        {"reason", "Reason", UNIT_TEXT},
        {0},
    };
    Report *report = question->report;
    Model *model = question->model;
    Table *table = report_add_table(
        report, &(Table){.key = "barriers", .title = "Barriers", .columns = columns});
    table_hide(report, table, (const char *[]){"total_ns", "mean_ns", "max_ns", NULL});
    Table *parts = add_parts_table(report);

    bool only_needless = argument_text(question->arguments, "needless");
    const Tally *own = only_needless ? &barriers->needless : &barriers->own;
    size_t count = own->groups.count + (only_needless ? 0 : barriers->implied.groups.count);
    count = table_limit(table, count, question->limit);
    int64_t duration = selection_duration(selection);

    for (size_t index = 0; index < count; index++) {
        bool is_own = index < own->groups.count;
        const Group *group = is_own ? &own->groups.items[index]
                                    : &barriers->implied.groups.items[index - own->groups.count];
        uint64_t state = (uint64_t)group->third;
        int64_t needless = only_needless ? group->count : group->extra;
        const BarrierRow *part = lookup_first(&barriers->parts, state);

        table_add(table, integer_cell((int64_t)index + 1),
                  text_cell(is_own ? "program" : "implied"), name_cell(model, group->first),
                  name_cell(model, group->second), hash_cell(report, state),
                  text_cell(list_resources(&report->arena, &barriers->parts, state)),
                  EVENT_GROUP_CELLS(group, selection->frames.count, duration),
                  integer_cell(is_own ? needless : MISSING),
                  needless ? text_cell(why_needless(barriers, state))
                           : name_cell(model, part ? part->reason : 0));
        if ((int64_t)index >= question->offset) {
            add_barrier_parts(parts, &barriers->parts, state, (int64_t)index + 1);
        }
    }
}

static bool list_barriers(const Question *question, Selection *selection) {
    if (!require_detail(question, DETAIL_PASSES)) {
        return false;
    }

    selection_keep_steady(selection, question->report);
    Barriers barriers = survey_barriers(selection);
    add_totals(question->report, selection, &barriers);
    add_list(question, selection, &barriers);
    barriers_free(&barriers);
    return true;
}

static bool answer(const Question *question) {
    return answer_about_selection(question, list_barriers);
}

const View barriers_view = {
    .name = "barriers",
    .summary = "what barriers order and cost, and which are needless",
    .options = options,
    .answer = answer,
};
