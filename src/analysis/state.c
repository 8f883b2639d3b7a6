// Which state changed between draws, and which was set to what it already was.
#include "analysis/costs.h"
#include "analysis/names.h"
#include "analysis/require.h"
#include "analysis/tally.h"
#include "base/hash.h"

#include <assert.h>

typedef struct {
    const char *name; // of a piece of state, or of a label
    Id pipeline;
    int64_t draws;
    int64_t changes;
    int64_t redundant;
    Id event; // one with a redundant set, if there is any
} Usage;

typedef struct {
    Array(Usage) list;
    Map places;
} Usages;

typedef struct {
    Usages states;
    Usages places;
    Usage all;
    int64_t changing_draws;
} Survey;

static Usage *usage_of(Usages *usages, const char *name, Id pipeline) {
    uint64_t key = hash_add_number(name ? hash_bytes(name, strlen(name)) : 0, (uint64_t)pipeline);
    if (!map_get(&usages->places, key)) {
        array_add(&usages->list, (Usage){.name = name, .pipeline = pipeline});
        map_put(&usages->places, key, usages->list.count);
    }
    return &usages->list.items[map_get(&usages->places, key) - 1];
}

static void count_sets(Usage *usage, const Group *draws, bool redundant) {
    if (!usage->event || (redundant && !usage->redundant)) {
        usage->event = draws->worst;
    }
    *(redundant ? &usage->redundant : &usage->changes) += draws->count;
}

// `names` is a list such as "pipeline, viewport".
static void count_each(Survey *survey, Arena *arena, Usage *place, const Group *draws,
                       const char *names, bool redundant) {
    while (names && *(names += strspn(names, ", "))) {
        size_t length = strcspn(names, ",");
        count_sets(usage_of(&survey->states, arena_copy(arena, names, length), 0), draws,
                   redundant);
        count_sets(place, draws, redundant);
        count_sets(&survey->all, draws, redundant);
        names += length;
    }
}

// Draws are alike if they have one place, one list of changes and one of redundant sets. A group's
// first key is a place's in the survey.
static Tally tally_alike_draws(Survey *survey, const Selection *selection) {
    Tally alike = {0};
    Scan scan = selection_event_scan(selection, KIND_BIT(EVENT_DRAW),
                                     EVENT_BIT(label) | EVENT_BIT(pipeline) | EVENT_BIT(changed) |
                                         EVENT_BIT(redundant) | TALLIED_BITS);
    each_scanned (EventRow, draw, selection->model, &scan) {
        if (selection_has_event(selection, draw) && !is_expanded_draw(draw)) {
            const Usage *place = usage_of(
                &survey->places, model_text(selection->model, draw->label), draw->pipeline);
            GroupKey key = {place - survey->places.list.items, draw->changed, draw->redundant};
            tally_add_event(&alike, key, draw);
        }
    }
    return alike;
}

static int by_waste(const void *left, const void *right) {
    const Usage *one = left;
    const Usage *other = right;
    if (one->redundant != other->redundant) {
        return ORDER(other->redundant, one->redundant);
    }
    return one->changes != other->changes
               ? ORDER(other->changes, one->changes)
               : strcmp(one->name ? one->name : "", other->name ? other->name : "");
}

static Survey survey_state(const Selection *selection, Arena *arena) {
    Survey survey = {0};
    Tally alike = tally_alike_draws(&survey, selection);
    array_each (draws, &alike.groups) {
        assert((size_t)draws->first < survey.places.list.count);
        Usage *place = &survey.places.list.items[draws->first];
        place->draws += draws->count;
        survey.all.draws += draws->count;
        survey.changing_draws += draws->second ? draws->count : 0;
        count_each(&survey, arena, place, draws, model_text(selection->model, draws->second),
                   false);
        count_each(&survey, arena, place, draws, model_text(selection->model, draws->third), true);
    }
    tally_free(&alike);

    map_free(&survey.states.places);
    map_free(&survey.places.places);
    array_sort(&survey.states.list, by_waste);
    array_sort(&survey.places.list, by_waste);
    return survey;
}

static Cell redundant_share(const Usage *usage) {
    return share_cell(usage->redundant, usage->changes + usage->redundant);
}

static void add_totals(Report *report, const Survey *survey) {
    static const Column columns[] = {
        {"draws", "Draws", UNIT_COUNT},
        {"changing_draws", "After a change", UNIT_COUNT},
        {"changes", "Changes", UNIT_COUNT},
        {"redundant", "Redundant sets", UNIT_COUNT},
        {"redundant_share", "Of all sets", UNIT_SHARE},
        {0},
    };
    Table *table = report_add_table(
        report, &(Table){.key = "totals", .columns = columns, .shape = SHAPE_RECORD});
    if (survey->states.list.count == 0) {
        report_note(report, "No state was recorded here. It comes with --detail draws, in the "
                            "frames that --frames chose, for APIs whose state Strobo follows.");
        return;
    }
    table_add(table, integer_cell(survey->all.draws), integer_cell(survey->changing_draws),
              integer_cell(survey->all.changes), integer_cell(survey->all.redundant),
              redundant_share(&survey->all));
}

static void add_states(Report *report, const Survey *survey, int64_t frames) {
    static const Column columns[] = {
        {"name", "State", UNIT_TEXT},
        {"changes", "Changes", UNIT_COUNT},
        {"redundant", "Redundant", UNIT_COUNT},
        {"changes_per_frame", "Changes per frame", UNIT_REAL},
        {"redundant_per_frame", "Redundant per frame", UNIT_REAL},
        {"redundant_share", "Of its sets", UNIT_SHARE},
        {"event", NULL, UNIT_PLAIN},
        {0},
    };
    Table *table = report_add_table(
        report, &(Table){.key = "states", .title = "By state", .columns = columns});
    array_each (usage, &survey->states.list) {
        table_add(table, text_cell(usage->name), integer_cell(usage->changes),
                  integer_cell(usage->redundant), share_cell(usage->changes, frames),
                  share_cell(usage->redundant, frames), redundant_share(usage),
                  id_cell(usage->event));
    }
}

static void add_places(const Question *question, const Survey *survey) {
    static const Column columns[] = {
        {"label", "Label", UNIT_TEXT},
        {"pipeline", NULL, UNIT_PLAIN},
        {"pipeline_name", "Pipeline", UNIT_TEXT},
        {"draws", "Draws", UNIT_COUNT},
        {"changes", "Changes", UNIT_COUNT},
        {"redundant", "Redundant", UNIT_COUNT},
        {"event", "For example", UNIT_PLAIN},
        {0},
    };
    Table *table = report_add_table(
        question->report, &(Table){.key = "places", .title = "By place", .columns = columns});
    size_t count = survey->states.list.count ? survey->places.list.count : 0;
    count = table_limit(table, count, question->limit);
    for (size_t index = 0; index < count; index++) {
        const Usage *usage = &survey->places.list.items[index];
        table_add(table, text_cell(usage->name), id_cell(usage->pipeline),
                  pipeline_words_cell(question->report, question->model, usage->pipeline),
                  integer_cell(usage->draws), integer_cell(usage->changes),
                  integer_cell(usage->redundant), id_cell(usage->event));
    }
}

static bool list_state(const Question *question, Selection *selection) {
    if (!require_detail(question, DETAIL_DRAWS)) {
        return false;
    }

    selection_keep_for_pipelines(selection, question->report);
    Survey survey = survey_state(selection, &question->report->arena);
    add_totals(question->report, &survey);
    add_states(question->report, &survey, (int64_t)selection->frames.count);
    add_places(question, &survey);
    array_free(&survey.states.list);
    array_free(&survey.places.list);
    return true;
}

static bool answer(const Question *question) {
    return answer_about_selection(question, list_state);
}

const View state_view = {
    .name = "state",
    .summary = "state changes between draws, and redundant sets",
    .answer = answer,
};
