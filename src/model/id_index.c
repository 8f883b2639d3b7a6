#include "model/id_index.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

// At this many places for each row, the array is no larger than a map would be.
enum {
    PLACES_PER_ROW = 8
};

static int64_t id_at(const void *ids, size_t offset) {
    int64_t id;
    memcpy(&id, (const char *)ids + offset, sizeof id);
    return id;
}

IdIndex id_index_of(const void *ids, size_t row_count, size_t row_size) {
    IdIndex index = {.ids = range_of(INT64_MAX, INT64_MIN)};
    for (size_t row = 0; row < row_count; row++) {
        int64_t id = id_at(ids, row * row_size);
        index.ids = range_of(smaller(index.ids.first, id), larger(index.ids.last, id));
    }

    uint64_t spread = (uint64_t)index.ids.last - (uint64_t)index.ids.first;
    uint64_t most = row_count < UINT32_MAX ? (uint64_t)row_count * PLACES_PER_ROW : 0;
    index.near_count = spread < most ? spread + 1 : most;
    index.near = allocate((size_t)index.near_count, sizeof *index.near);

    for (size_t row = 0; row < row_count; row++) {
        uint64_t id = (uint64_t)id_at(ids, row * row_size);
        uint64_t distance = id - (uint64_t)index.ids.first;
        if (distance >= index.near_count) {
            map_put(&index.far, id, row + 1);
        } else if (id) {
            index.near[distance] = (uint32_t)(row + 1);
        }
    }
    return index;
}

void id_index_free(IdIndex *index) {
    map_free(&index->far);
    free(index->near);
    *index = (IdIndex){0};
}
