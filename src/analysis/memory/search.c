#include "analysis/memory/search.h"

static bool read_points(LeakSearch *search, const Scope *scope) {
    const Arguments *arguments = scope->question->arguments;
    if (argument_text(arguments, "alive-at")) {
        search->kind = SEARCH_THREE_POINTS;
    } else if (argument_text(arguments, "from") || argument_text(arguments, "to")) {
        search->kind = SEARCH_TWO_POINTS;
    }
    return argument_span(scope, &search->from, &search->to) &&
           argument_point(scope, "alive-at", "end", &search->alive_at);
}

bool leak_search_has(const LeakSearch *search, LeakClass category) {
    switch (search->kind) {
    case SEARCH_WHOLE_RUN:
        return category <= CLASS_LEVELLED;
    case SEARCH_TWO_POINTS:
        return category == CLASS_GROWING ||
               (category >= CLASS_ONLY_LATER && category <= CLASS_ONLY_BASE);
    default:
        return category == CLASS_GROWING || category == CLASS_SURVIVORS;
    }
}

static bool device_went(Model *model, Id device) {
    const DeviceRow *row = model_find(model, DeviceRow, device);
    return row && row->end_ns != MISSING;
}

// CLASS_COUNT for none.
static LeakClass class_by_points(const LeakSearch *search, const Life *life) {
    if (search->kind == SEARCH_THREE_POINTS) {
        bool between =
            life->start_ns > search->from.time_ns && life->start_ns <= search->to.time_ns;
        return between && ALIVE_AT(life, search->alive_at.time_ns) ? CLASS_SURVIVORS : CLASS_COUNT;
    }

    bool later = ALIVE_AT(life, search->to.time_ns);
    if (ALIVE_AT(life, search->from.time_ns)) {
        return later ? CLASS_IN_BOTH : CLASS_ONLY_BASE;
    }
    return later ? CLASS_ONLY_LATER : CLASS_COUNT;
}

static LeakClass class_by_fate(Model *model, const Life *life) {
    if (life->end_ns != MISSING) {
        return CLASS_COUNT;
    }
    return device_went(model, life->device) ? CLASS_UNDESTROYED : CLASS_ALIVE_AT_END;
}

// What had piled up when the work ended, be it freed in the teardown or not.
static bool is_in_pile(const LeakSearch *search, const Life *life) {
    return ALIVE_AT(life, *array_last(&search->course.step_ends)) ||
           (life->end_ns == MISSING && life->start_ns <= search->to.time_ns);
}

static LeakClass class_by_trend(const LeakSearch *search, TrendKind trend, const Life *life) {
    if (trend == TREND_FLAT || !is_in_pile(search, life)) {
        return CLASS_COUNT;
    }
    return trend == TREND_LEVELLED ? CLASS_LEVELLED : CLASS_GROWING;
}

// For one group, its place among each class's suspects, from 1.
typedef struct {
    uint32_t places[CLASS_COUNT];
} Dossier;

static void enlist(LeakSearch *search, const Scope *scope, LeakClass category, Dossier *dossier,
                   const Growth *growth, const Life *life) {
    if (!leak_search_has(search, category)) {
        return;
    }

    Suspects *suspects = &search->classes[category];
    if (!dossier->places[category]) {
        array_add(suspects, (Suspect){.growth = *growth});
        dossier->places[category] = (uint32_t)suspects->count;
    }
    Suspect *suspect = &suspects->items[dossier->places[category] - 1];
    members_add(&suspect->members, scope, life);
    suspect->never_freed += life->end_ns == MISSING;
}

static void classify(LeakSearch *search, const LifeGroups *groups) {
    const Scope *scope = groups->scope;
    Growth *growths = measure_growth(groups, &search->course);
    Dossier *dossiers = allocate(groups->all.count, sizeof *dossiers);

    for (Member member = {0}; next_member(groups, &member);) {
        const Life *life = &member.life;
        const Growth *growth = &growths[member.group];
        Dossier *dossier = &dossiers[member.group];
        LeakClass trend = class_by_trend(search, growth->kind, life);
        enlist(search, scope, trend, dossier, growth, life);

        if (search->kind != SEARCH_WHOLE_RUN) {
            enlist(search, scope, class_by_points(search, life), dossier, growth, life);
        } else if (trend != CLASS_GROWING) {
            enlist(search, scope, class_by_fate(scope->model, life), dossier, growth, life);
        }
    }
    free(dossiers);
    free(growths);
}

// A lost free looks just like a leak, and a lost creation hides one.
static LeakVerdict judge(const LeakSearch *search, const LifeGroups *groups) {
    if (!search->course.long_enough || lost_lifetimes(groups->scope->model) ||
        groups->grouping == GROUP_NOT) {
        return VERDICT_UNDECIDED;
    }
    return search->classes[CLASS_GROWING].count ? VERDICT_GROWING : VERDICT_NOT_GROWING;
}

bool leak_search_run(LeakSearch *search, const Scope *scope) {
    *search = (LeakSearch){0};
    LifeGroups groups = {0};
    bool valid = read_points(search, scope) && life_groups_make(&groups, scope, GROUP_BY_STACK);

    if (valid) {
        search->course = course_of(&groups, range_of(search->from.time_ns, search->to.time_ns));
        classify(search, &groups);
        search->verdict = judge(search, &groups);
    }
    life_groups_free(&groups);
    return valid;
}

void leak_search_free(LeakSearch *search) {
    course_free(&search->course);
    for (LeakClass category = 0; category < CLASS_COUNT; category++) {
        array_free(&search->classes[category]);
    }
}
