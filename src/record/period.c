#include "record/period.h"

#include "base/range.h"
#include "record/row_keys.h"
#include "wire/channel.h"

Period period_of(int64_t delay_ns, int64_t duration_ns) {
    return (Period){
        .start_ns = delay_ns,
        .end_ns = duration_ns ? add_clamped(delay_ns, duration_ns) : INT64_MAX,
    };
}

bool is_passing(TableId table) {
    return (table_schemas[table].traits & DROPPABLE) || table == TABLE_FRAME ||
           table == TABLE_OVERHEAD || table == TABLE_MEMORY_EVENT;
}

static uint64_t process_key(Id id) {
    return ((uint64_t)id >> LOCAL_ID_BITS) + 1;
}

static bool is_early_call(const Period *period, Id call) {
    return call && (uint64_t)call <= map_get(&period->early_calls, process_key(call));
}

static void note_early_call(Period *period, Id call) {
    if (!is_early_call(period, call)) {
        map_put(&period->early_calls, process_key(call), (uint64_t)call);
    }
}

bool period_keeps(Period *period, TableId table, const void *row) {
    if ((period->start_ns == 0 && period->end_ns == INT64_MAX) || !is_passing(table)) {
        return true;
    }

    int column = row_keys(table)->start;
    int64_t start = column == NO_COLUMN ? MISSING : row_get(row, column);
    bool is_early = start != MISSING && start < period->start_ns;
    if (table == TABLE_CALL && is_early) {
        note_early_call(period, ((const CallRow *)row)->id);
    }
    if (table == TABLE_EVENT) {
        is_early |= is_early_call(period, ((const EventRow *)row)->call);
    }
    return !is_early && start <= period->end_ns;
}

void period_free(Period *period) {
    map_free(&period->early_calls);
}
