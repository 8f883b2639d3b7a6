#include "analysis/memory/ranking.h"

static int compare_ranks(const void *left_item, const void *right_item) {
    const Ranked *left = left_item;
    const Ranked *right = right_item;
    int order = ORDER(right->weight, left->weight);
    return order ? order : ORDER(left->arrival, right->arrival);
}

void ranking_offer(Ranking *ranking, const void *item, int64_t weight) {
    size_t limit = (size_t)ranking->limit;
    bool was_cut = ranking->offered > ranking->best.count;
    ranking->offered++;
    if (was_cut && weight <= ranking->best.items[limit - 1].weight) {
        return;
    }

    array_add(&ranking->best, (Ranked){weight, ranking->offered, item});
    if (limit && ranking->best.count / 2 > limit) {
        array_sort(&ranking->best, compare_ranks);
        ranking->best.count = limit;
    }
}

void ranking_finish(Ranking *ranking, Table *table) {
    array_sort(&ranking->best, compare_ranks);
    ranking->best.count = table_limit(table, ranking->offered, ranking->limit);
}
