#include "analysis/lookup.h"

#include "base/hash.h"

Lookup lookup_make(Model *model, TableId table, size_t column) {
    Rows rows = model_rows(model, table);
    Lookup lookup = {
        .model = model,
        .rows = rows.items,
        .row_size = row_size(table),
        .next = allocate(rows.count, sizeof(size_t)),
    };

    Map seen = {0};
    for (size_t number = rows.count; number-- > 0;) {
        const char *row = lookup.rows + number * lookup.row_size;
        uint64_t content = hash_bytes(row, lookup.row_size);
        uint64_t key = (uint64_t)row_get(row, (int)column);
        if (!map_get(&seen, content)) {
            map_put(&seen, content, true);
            lookup.next[number] = (size_t)map_get(&lookup.first, key);
            map_put(&lookup.first, key, number + 1);
        }
    }
    map_free(&seen);
    return lookup;
}

static const void *row_at(const Lookup *lookup, size_t place) {
    return place ? lookup->rows + (place - 1) * lookup->row_size : NULL;
}

const void *lookup_first(const Lookup *lookup, uint64_t key) {
    return row_at(lookup, (size_t)map_get(&lookup->first, key));
}

const void *lookup_next(const Lookup *lookup, const void *row) {
    size_t number = (size_t)((const char *)row - lookup->rows) / lookup->row_size;
    return row_at(lookup, lookup->next[number]);
}

const char *state_value(const Lookup *states, uint64_t hash, const char *key) {
    Text wanted = model_find_text(states->model, key);
    each_looked_up(StateRow, row, states, hash) {
        if (row->key == wanted) {
            return model_text(states->model, row->value);
        }
    }
    return NULL;
}

void lookup_free(Lookup *lookup) {
    map_free(&lookup->first);
    free(lookup->next);
    lookup->next = NULL;
}
