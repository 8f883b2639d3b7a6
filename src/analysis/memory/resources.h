// The list of resources at a point.
#pragma once

#include "analysis/memory/inventory.h"
#include "analysis/memory/ranking.h"

// The `resources` table, from a ranking of ResourceRows, which it frees.
void add_ranked_resources(const Inventory *inventory, Ranking *ranking, const char *title);
