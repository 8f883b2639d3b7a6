#include "analysis/memory/groups.h"

#include "analysis/folding.h"
#include "base/hash.h"

static uint64_t key_of(const LifeGroups *groups, const Life *life) {
    if (groups->grouping == GROUP_NOT) {
        return hash_add_number(0, (uint64_t)life->id);
    }

    uint64_t key = hash_bytes(life->kind, strlen(life->kind));
    Origin origin = origin_of(&groups->scope->origins, life->stack);
    if (groups->grouping == GROUP_BY_STACK && origin.lines) {
        return hash_add_number(key, origin.lines);
    }

    FoldedName folded;
    fold_name(life->name, &folded);
    key = hash_add(key, folded.text, strlen(folded.text));
    return groups->grouping == GROUP_ACROSS_RUNS ? hash_add_number(key, origin.functions) : key;
}

static size_t join(LifeGroups *groups, uint64_t key) {
    size_t place = (size_t)map_get(&groups->places, key);
    if (!place) {
        array_add(&groups->all, (LifeGroup){.key = key});
        place = groups->all.count;
        map_put(&groups->places, key, place);
    }
    groups->all.items[place - 1].count++;
    return place;
}

bool life_groups_make(LifeGroups *groups, const Scope *scope, Grouping usual) {
    *groups = (LifeGroups){.scope = scope};
    Filter filter;
    int grouping = GROUP_BY_STACK;
    if (!filter_read(&filter, scope) ||
        !argument_choice(scope->question->arguments, "group", GROUPING_CHOICES, &grouping,
                         scope->question->error)) {
        return false;
    }

    groups->grouping = grouping == GROUP_BY_STACK ? usual : (Grouping)grouping;
    groups->lives = lives_of(scope);
    groups->homes = allocate(groups->lives.count, sizeof *groups->homes);
    for (size_t place = 0; place < groups->lives.count; place++) {
        Life life;
        if (lives_get(&groups->lives, place, &life) && filter_passes(&filter, &life)) {
            groups->homes[place] = join(groups, key_of(groups, &life));
        }
    }
    return true;
}

void life_groups_free(LifeGroups *groups) {
    lives_free(&groups->lives);
    array_free(&groups->all);
    map_free(&groups->places);
    free(groups->homes);
}

bool next_member(const LifeGroups *groups, Member *member) {
    while (member->visited < groups->lives.count) {
        size_t place = member->visited++;
        if (groups->homes[place]) {
            member->group = groups->homes[place] - 1;
            return lives_get(&groups->lives, place, &member->life);
        }
    }
    return false;
}

static bool fold_alike(const char *left, const char *right) {
    FoldedName folded[2];
    fold_name(left, &folded[0]);
    fold_name(right, &folded[1]);
    return strcmp(folded[0].text, folded[1].text) == 0;
}

void members_add(Members *members, const Scope *scope, const Life *life) {
    if (members->count++ == 0) {
        *members = (Members){.count = 1,
                             .bytes = MISSING,
                             .example = life->id,
                             .stack = life->stack,
                             .kind = life->kind,
                             .name = life->name};
    }
    add_bytes(&members->bytes, life->size);

    if (members->stack && members->stack != life->stack &&
        origin_of(&scope->origins, members->stack).lines !=
            origin_of(&scope->origins, life->stack).lines) {
        members->stack = 0;
    }
    if (members->name != life->name && !members->folded_names_differ) {
        members->names_differ = true;
        members->folded_names_differ = !fold_alike(members->name, life->name);
        members->name = members->name ? members->name : life->name;
    }
}

const char *members_name(const Members *members, Arena *arena) {
    if (!members->name || !members->names_differ) {
        return members->name;
    }

    FoldedName folded;
    fold_name(members->name, &folded);
    return arena_format(arena, members->folded_names_differ ? "%s and others" : "%s", folded.text);
}
