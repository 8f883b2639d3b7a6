// The heaviest of many items, without keeping or sorting them all.
#pragma once

#include "analysis/report.h"

typedef struct {
    int64_t weight;
    size_t arrival; // breaks ties
    const void *item;
} Ranked;

// Zero, with a `limit` if there is one, is an empty ranking. Free `best` after use.
typedef struct {
    int64_t limit;
    size_t offered;
    Array(Ranked) best;
} Ranking;

void ranking_offer(Ranking *ranking, const void *item, int64_t weight);

// Leaves `best` sorted and within the limit, and tells the table how many are left out.
void ranking_finish(Ranking *ranking, Table *table);
