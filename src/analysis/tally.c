#include "analysis/tally.h"

#include "base/hash.h"
#include "base/range.h"

Group *tally_add(Tally *tally, int64_t first, int64_t second, int64_t duration_ns) {
    uint64_t key = hash_add_number((uint64_t)first, (uint64_t)second);
    size_t place = (size_t)map_get(&tally->places, key);
    if (!place) {
        array_add(&tally->groups, (Group){first, second, .total_ns = MISSING, .max_ns = MISSING});
        place = tally->groups.count;
        map_put(&tally->places, key, place);
    }

    Group *group = &tally->groups.items[place - 1];
    group->count++;
    if (duration_ns < 0) {
        group->untimed++;
    } else {
        group->total_ns = add_clamped(larger(group->total_ns, 0), duration_ns);
        group->max_ns = larger(group->max_ns, duration_ns);
    }
    return group;
}

static int by_cost(const void *left, const void *right) {
    const Group *one = left;
    const Group *other = right;
    if (one->total_ns != other->total_ns) {
        return ORDER(other->total_ns, one->total_ns);
    }
    return one->first != other->first ? ORDER(one->first, other->first)
                                      : ORDER(one->second, other->second);
}

void tally_rank(Tally *tally) {
    array_sort(&tally->groups, by_cost);
    map_free(&tally->places);
}

void tally_free(Tally *tally) {
    array_free(&tally->groups);
    map_free(&tally->places);
}
