#include "record/flight/states.h"

#include "base/hash.h"

typedef struct {
    const KeptStates *states;
    int64_t since_ns;
    Map named;       // hashes
    Map definitions; // hashes of the rows that are kept
    KeptStates kept_states;
} Sifting;

static bool defines_state(TableId table) {
    return table_schemas[table].traits & INTERNED;
}

// Of the rows that pass, only events have a state. One that defines a state begins with its hash.
void states_note(KeptStates *states, TableId table, const void *row, int64_t now_ns) {
    if (table == TABLE_EVENT) {
        map_put(&states->last_uses, ((const EventRow *)row)->state, (uint64_t)now_ns + 1);
    } else if (defines_state(table)) {
        map_put(&states->last_uses, (uint64_t)row_get(row, 0), (uint64_t)now_ns + 1);
    }
}

static void note_named(void *context, TableId table, const void *row) {
    Sifting *sifting = context;
    const TableSchema *schema = &table_schemas[table];
    for (int column = 0; !defines_state(table) && column < schema->column_count; column++) {
        if (schema->columns[column].type == COLUMN_HASH) {
            map_put(&sifting->named, (uint64_t)row_get(row, column), true);
        }
    }
}

static bool stays(void *context, TableId table, const void *row) {
    Sifting *sifting = context;
    if (!defines_state(table)) {
        return true;
    }

    uint64_t state = (uint64_t)row_get(row, 0);
    uint64_t last_use = map_get(&sifting->states->last_uses, state);
    uint64_t definition = hash_add(table, row, row_size(table));
    bool is_needed = (int64_t)last_use > sifting->since_ns || map_get(&sifting->named, state);
    if (!is_needed || map_get(&sifting->definitions, definition)) {
        return false;
    }

    map_put(&sifting->definitions, definition, true);
    map_put(&sifting->kept_states.last_uses, state, last_use);
    return true;
}

void states_weed(KeptStates *states, PackedRows *standing, int64_t since_ns) {
    Sifting sifting = {.states = states, .since_ns = since_ns};
    packed_visit(standing, note_named, &sifting);
    packed_sift(standing, stays, &sifting);

    map_free(&states->last_uses);
    *states = sifting.kept_states;
    map_free(&sifting.named);
    map_free(&sifting.definitions);
}
