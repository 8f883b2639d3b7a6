// Finds a table's rows by id. Zero is empty. One thread at a time.
//
// Ids are handed out in order, and so are mostly asked for in order too. A hash of each id would
// scatter those searches over memory, so ids are kept in runs of 64 neighbours, as bits.
#pragma once

#include "base/array.h"
#include "base/map.h"

typedef struct {
    uint64_t present;
    size_t first; // in `rows`, where its ids' rows are listed in order of id
} IdRun;

typedef struct {
    Map places; // in `runs`, from 1
    Array(IdRun) runs;
    size_t *rows;

    uint64_t recent_key; // the last run asked for, which is likely to be the next too
    size_t recent_place;
} IdIndex;

// `ids` points at the first row's id. Of rows that share an id, the last is found.
IdIndex id_index_of(const void *ids, size_t row_count, size_t row_size);
void id_index_free(IdIndex *index);

// The row's number from 1, or 0.
size_t id_index_find(IdIndex *index, int64_t id);
