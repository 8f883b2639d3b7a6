#include "analysis/tally.h"

#include "base/hash.h"
#include "base/range.h"

static Group *group_of(Tally *tally, GroupKey key) {
    uint64_t hash = hash_bytes(&key, sizeof key);
    size_t place = (size_t)map_get(&tally->places, hash);
    if (!place) {
        array_add(&tally->groups, (Group){key.first, key.second, key.third, .total_ns = MISSING,
                                          .max_ns = MISSING});
        place = tally->groups.count;
        map_put(&tally->places, hash, place);
    }
    return &tally->groups.items[place - 1];
}

static void merge(Group *group, const Group *members) {
    if (group->count == 0 || members->max_ns > group->max_ns ||
        (members->max_ns == group->max_ns && members->worst < group->worst)) {
        group->worst = members->worst;
        group->max_ns = members->max_ns;
    }
    if (members->total_ns != MISSING) {
        group->total_ns = add_clamped(larger(group->total_ns, 0), members->total_ns);
    }

    group->count += members->count;
    group->untimed += members->untimed;
    group->estimated |= members->estimated;
}

Group *tally_add_group(Tally *tally, GroupKey key, const Group *members) {
    Group *group = group_of(tally, key);
    merge(group, members);
    return group;
}

Group *tally_add_member(Tally *tally, GroupKey key, Id member, int64_t duration_ns) {
    int64_t time = duration_ns < 0 ? MISSING : duration_ns;
    Group alone = {
        .count = 1, .untimed = time == MISSING, .total_ns = time, .max_ns = time, .worst = member};
    return tally_add_group(tally, key, &alone);
}

Group *tally_add(Tally *tally, int64_t first, int64_t second, int64_t duration_ns) {
    return tally_add_member(tally, (GroupKey){.first = first, .second = second}, 0, duration_ns);
}

Group *tally_add_event(Tally *tally, GroupKey key, const EventRow *event) {
    Group *group = tally_add_member(tally, key, event->id, event->duration_ns);
    group->estimated |= event->estimated == true;
    return group;
}

Group *tally_add_total(Tally *tally, GroupKey key, const Total *total) {
    Group members = {
        .count = total->count,
        .untimed = total->traits & TRAIT_UNTIMED ? total->count : 0,
        .total_ns = total->total_ns,
        .max_ns = total->max_ns,
        .estimated = total->traits & TRAIT_ESTIMATED,
        .worst = total->worst,
    };
    return tally_add_group(tally, key, &members);
}

Group tally_sum(const Tally *tally) {
    Group sum = {.total_ns = MISSING, .max_ns = MISSING};
    array_each (group, &tally->groups) {
        merge(&sum, group);
    }
    return sum;
}

static int by_cost(const void *left, const void *right) {
    const Group *one = left;
    const Group *other = right;
    if (one->total_ns != other->total_ns) {
        return ORDER(other->total_ns, one->total_ns);
    }
    if (one->first != other->first) {
        return ORDER(one->first, other->first);
    }
    return one->second != other->second ? ORDER(one->second, other->second)
                                        : ORDER(one->third, other->third);
}

void tally_rank(Tally *tally) {
    array_sort(&tally->groups, by_cost);
    map_free(&tally->places);
}

void tally_free(Tally *tally) {
    array_free(&tally->groups);
    map_free(&tally->places);
}
