// An inventory summed by heap and by kind of resource.
#pragma once

#include "analysis/memory/inventory.h"

typedef struct {
    const HeapRow *heap;
    int64_t allocations;
    int64_t resources;
    int64_t allocated_bytes;
    int64_t bound_bytes;
} HeapTotal;

typedef struct {
    Text kind;
    int64_t count;
    int64_t bytes;       // the sum of sizes, but for wrappers; MISSING if none is known
    int64_t bound_bytes; // with aliased bytes counted once; MISSING if none is bound
} KindTotal;

// Every heap in scope and every kind in the trace has an entry, in the same order at any point.
typedef struct {
    Array(HeapTotal) heaps;
    Array(KindTotal) kinds;
} Totals;

Totals totals_of(const Inventory *inventory);
void totals_free(Totals *totals);

// The driver's latest word on a heap at that time; its figures are MISSING if there is none.
BudgetRow budget_at(Model *model, Id heap, int64_t time_ns);
