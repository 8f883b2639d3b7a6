#include "record/flight/standing.h"

#include "base/map.h"

enum {
    LEAST_GROWTH = 1 << 15
};

typedef struct {
    int64_t oldest_ns;
    uint64_t owner_columns[TABLE_COUNT];
    int end_columns[TABLE_COUNT];
    Map landmarks;  // ids that stay for good, dead or not
    Map dead;       // ids
    Map last_names; // for each object, the address of its last renaming before `oldest_ns`
} Weeding;

// A row goes when an object that one of these columns names has gone.
static uint64_t owner_columns(TableId table) {
    static const char *const names[] = {"id",         "object", "resource",
                                        "allocation", "parent", "pipeline"};
    uint64_t columns = 0;
    for (size_t index = 0; index < COUNT_OF(names); index++) {
        int column = schema_find_column(table, names[index]);
        columns |= column == NO_COLUMN ? 0 : UINT64_C(1) << column;
    }
    return table_schemas[table].traits & INTERNED ? 0 : columns;
}

static void note_death(Weeding *weeding, Id id, int64_t time_ns) {
    if (time_ns != MISSING && time_ns < weeding->oldest_ns &&
        !map_get(&weeding->landmarks, (uint64_t)id)) {
        map_put(&weeding->dead, (uint64_t)id, true);
    }
}

static void survey(void *context, TableId table, const void *row) {
    Weeding *weeding = context;
    const RenameRow *renaming = row;
    const RetireRow *retirement = row;

    if (table == TABLE_PROCESS || table == TABLE_DEVICE || table == TABLE_QUEUE) {
        map_put(&weeding->landmarks, (uint64_t)row_get(row, 0), true);
    } else if (table == TABLE_RETIRE) {
        note_death(weeding, retirement->object, retirement->time_ns);
    } else if (table == TABLE_RENAME && renaming->time_ns < weeding->oldest_ns) {
        map_put(&weeding->last_names, (uint64_t)renaming->object, (uintptr_t)row);
    } else if (weeding->end_columns[table] != NO_COLUMN) {
        note_death(weeding, row_get(row, 0), row_get(row, weeding->end_columns[table]));
    }
}

static bool has_dead_owner(const Weeding *weeding, TableId table, const void *row) {
    for (uint64_t columns = weeding->owner_columns[table]; columns;) {
        Id owner = row_get(row, take_column(&columns));
        if (owner && map_get(&weeding->dead, (uint64_t)owner)) {
            return true;
        }
    }
    return false;
}

static bool is_outdated(const Weeding *weeding, TableId table, const void *row) {
    const RenameRow *renaming = row;
    if (table == TABLE_RENAME && renaming->time_ns < weeding->oldest_ns) {
        return map_get(&weeding->last_names, (uint64_t)renaming->object) != (uintptr_t)row;
    }
    return table == TABLE_SNAPSHOT && ((const SnapshotRow *)row)->time_ns < weeding->oldest_ns;
}

// Owners come before what they own, so a range goes with its buffer, and then its name goes too.
static bool stays(void *context, TableId table, const void *row) {
    Weeding *weeding = context;
    if (!has_dead_owner(weeding, table, row)) {
        return !is_outdated(weeding, table, row);
    }
    if (table_schemas[table].traits & AMENDED) {
        map_put(&weeding->dead, (uint64_t)row_get(row, 0), true);
    }
    return false;
}

bool standing_has_grown(const Standing *standing) {
    return standing->rows.count > standing->weeded_count * 3 / 2 + LEAST_GROWTH;
}

void standing_weed(Standing *standing, int64_t oldest_ns) {
    Weeding weeding = {.oldest_ns = oldest_ns};
    for (TableId table = 0; table < TABLE_COUNT; table++) {
        bool is_amended = table_schemas[table].traits & AMENDED;
        weeding.owner_columns[table] = owner_columns(table);
        weeding.end_columns[table] = is_amended ? schema_keys(table).end : NO_COLUMN;
    }

    packed_visit(&standing->rows, survey, &weeding);
    packed_sift(&standing->rows, stays, &weeding);
    standing->weeded_count = standing->rows.count;

    map_free(&weeding.landmarks);
    map_free(&weeding.dead);
    map_free(&weeding.last_names);
}
