// Finds the rows of a small table that have one value in a column, such as a state's rows by its
// hash. It borrows the model's rows.
#pragma once

#include "base/map.h"
#include "model/model.h"

typedef struct {
    Model *model;
    const char *rows;
    size_t row_size;
    Map first;    // by key, a row's number + 1
    size_t *next; // by row, the same for the next row with its key
} Lookup;

// A row that repeats an earlier one, as when two processes describe one state, is left out.
Lookup lookup_make(Model *model, TableId table, size_t column);
#define lookup_by(model, Row, field) \
    lookup_make(model, TABLE_OF(Row), offsetof(Row, field) / sizeof(int64_t))

// In the order stored; NULL at the end.
const void *lookup_first(const Lookup *lookup, uint64_t key);
const void *lookup_next(const Lookup *lookup, const void *row);

// As in: each_looked_up (StateRow, row, &states, hash) { ... }
#define each_looked_up(Row, row, lookup, key) \
    for (const Row *row = lookup_first(lookup, key); row; row = lookup_next(lookup, row))

// For a lookup of `state` by hash: the value under a key, or NULL.
const char *state_value(const Lookup *states, uint64_t hash, const char *key);

void lookup_free(Lookup *lookup);
