#include "model/id_index.h"

#include <string.h>

enum {
    RUN_LENGTH = 64
};

static uint64_t run_key(uint64_t id) {
    return id / RUN_LENGTH + 1;
}

static uint64_t bit_of(uint64_t id) {
    return UINT64_C(1) << id % RUN_LENGTH;
}

static uint64_t id_at(const void *ids, size_t offset) {
    uint64_t id;
    memcpy(&id, (const char *)ids + offset, sizeof id);
    return id;
}

// The builtin is a library call on x86-64, whose first processors lack the instruction.
static size_t count_bits(uint64_t bits) {
    bits -= bits >> 1 & 0x5555555555555555;
    bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
    return (size_t)(((bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56);
}

static size_t place_of(IdIndex *index, uint64_t id) {
    if (index->recent_key != run_key(id)) {
        index->recent_key = run_key(id);
        index->recent_place = (size_t)map_get(&index->places, run_key(id));
    }
    return index->recent_place;
}

static void mark(IdIndex *index, uint64_t id) {
    size_t place = place_of(index, id);
    if (place && place <= index->runs.count) {
        index->runs.items[place - 1].present |= bit_of(id);
    } else {
        array_add(&index->runs, (IdRun){.present = bit_of(id)});
        index->recent_place = index->runs.count;
        map_put(&index->places, run_key(id), index->runs.count);
    }
}

static size_t *entry_for(IdIndex *index, uint64_t id) {
    size_t place = id ? place_of(index, id) : 0;
    const IdRun *run = place ? &index->runs.items[place - 1] : NULL;
    if (!run || !(run->present & bit_of(id))) {
        return NULL;
    }
    return &index->rows[run->first + count_bits(run->present & (bit_of(id) - 1))];
}

IdIndex id_index_of(const void *ids, size_t row_count, size_t row_size) {
    IdIndex index = {.rows = allocate(row_count, sizeof *index.rows)};
    for (size_t row = 0; row < row_count; row++) {
        mark(&index, id_at(ids, row * row_size));
    }

    size_t listed = 0;
    array_each (run, &index.runs) {
        run->first = listed;
        listed += count_bits(run->present);
    }

    for (size_t row = 0; row < row_count; row++) {
        size_t *entry = entry_for(&index, id_at(ids, row * row_size));
        if (entry) {
            *entry = row + 1;
        }
    }
    return index;
}

void id_index_free(IdIndex *index) {
    map_free(&index->places);
    array_free(&index->runs);
    free(index->rows);
    *index = (IdIndex){0};
}

size_t id_index_find(IdIndex *index, int64_t id) {
    const size_t *entry = entry_for(index, (uint64_t)id);
    return entry ? *entry : 0;
}
