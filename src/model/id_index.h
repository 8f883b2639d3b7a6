// Finds a table's rows by id. Zero is an index that has not been made. One thread at a time.
//
// A process hands out ids in order, so those of a large table lie close together, and a plain array
// from the least of them is both smaller and faster than a hash map. Ids too far away for that, as
// another process's are, go in a map.
#pragma once

#include "base/map.h"
#include "base/range.h"

typedef struct {
    Range ids;      // from the least to the greatest
    uint32_t *near; // rows by id, from the least
    uint64_t near_count;
    Map far;
} IdIndex;

// `ids` points at the first row's id. Of rows that share an id, the last is found.
IdIndex id_index_of(const void *ids, size_t row_count, size_t row_size);
void id_index_free(IdIndex *index);

// The row's number from 1, or 0.
static inline size_t id_index_find(const IdIndex *index, int64_t id) {
    uint64_t distance = (uint64_t)id - (uint64_t)index->ids.first;
    return distance < index->near_count ? index->near[distance]
                                        : (size_t)map_get(&index->far, (uint64_t)id);
}
