#include "model/cursor.h"

#include "model/loaded.h"

static uint64_t bit_of(int column) {
    return column == NO_COLUMN ? 0 : UINT64_C(1) << column;
}

// Drops the limits that the table has no column for, and asks for the columns that the rest need.
static Scan fit_scan(Scan scan, const KeyColumns *keys) {
    scan.kinds = keys->kind != NO_COLUMN ? scan.kinds : 0;
    scan.ids.limited &= keys->subject != NO_COLUMN;
    scan.frames.limited &= keys->frame != NO_COLUMN;
    scan.times.limited &= keys->start != NO_COLUMN;

    uint64_t times = bit_of(keys->start) | bit_of(keys->duration) | bit_of(keys->end);
    scan.columns = scan.columns ? scan.columns : UINT64_MAX;
    scan.columns |= scan.kinds ? bit_of(keys->kind) : 0;
    scan.columns |= scan.ids.limited ? bit_of(keys->subject) : 0;
    scan.columns |= scan.frames.limited ? bit_of(keys->frame) : 0;
    scan.columns |= scan.times.limited ? times : 0;
    return scan;
}

Cursor cursor_open(Model *model, TableId table, const Scan *scan) {
    Cursor cursor = {
        .model = model, .table = table, .keys = schema_keys(table), .row_size = row_size(table)};
    cursor.scan = fit_scan(scan ? *scan : (Scan){0}, &cursor.keys);
    cursor.in_memory = model_reworks(table);

    if (cursor.in_memory) {
        Rows rows = model_rows(model, table);
        cursor.position.rows = rows.count;
        cursor.next = cursor.matched = rows.items;
        cursor.end = cursor.next + rows.count * row_size(table);
    } else if (cursor.scan.columns & bit_of(cursor.keys.frame)) {
        model_load(model, TABLE_FRAME);
    }
    return cursor;
}

// Work after a process's last boundary names a frame that never ended, and so has none. Work from
// before the program's best frame source showed itself belongs to that source's first frame.
static void resolve_frames(Model *model, char *rows, const char *end, size_t size, int column) {
    Id stored = 0;
    Id real = 0;
    for (char *row = rows; row < end; row += size) {
        if (row_get(row, column) != stored) {
            stored = row_get(row, column);
            real = frames_resolve(model, stored);
        }
        if (real != stored) {
            row_set(row, column, real);
        }
    }
}

static bool read_chunk(Cursor *cursor) {
    Scan stored = frames_as_stored(cursor->model, cursor->scan);
    if (cursor->in_memory || !trace_read_rows(cursor->model->trace, cursor->table, &stored,
                                              &cursor->position, &cursor->chunk)) {
        return false;
    }

    cursor->next = cursor->matched = (char *)cursor->chunk.items;
    cursor->end = cursor->next + cursor->chunk.count;
    if (cursor->scan.columns & bit_of(cursor->keys.frame)) {
        resolve_frames(cursor->model, cursor->next, cursor->end, cursor->row_size,
                       cursor->keys.frame);
    }
    return true;
}

static inline bool holds_id(Range range, const void *row, int column) {
    return !range.limited || (row_get(row, column) && range_holds(range, row_get(row, column)));
}

static inline bool matches(const Cursor *cursor, const void *row) {
    const Scan *scan = &cursor->scan;
    const KeyColumns *keys = &cursor->keys;

    if (scan->kinds) {
        uint64_t kind = (uint64_t)row_get(row, keys->kind);
        if (kind >= EVENT_KIND_COUNT || !(scan->kinds & KIND_BIT(kind))) {
            return false;
        }
    }
    if (scan->times.limited) {
        int64_t start = row_get(row, keys->start);
        if (start == MISSING || !range_meets(scan->times, start, row_end_time(keys, row))) {
            return false;
        }
    }
    return holds_id(scan->ids, row, keys->subject) && holds_id(scan->frames, row, keys->frame);
}

// The first row from there on of which matches() says otherwise, or the end.
static inline char *pass_while(const Cursor *cursor, char *row, bool matching) {
    while (row != cursor->end && matches(cursor, row) == matching) {
        row += cursor->row_size;
    }
    return row;
}

bool cursor_find_matches(Cursor *cursor) {
    const Scan *scan = &cursor->scan;
    bool filters = scan->kinds || scan->ids.limited || scan->frames.limited || scan->times.limited;
    while (cursor->next == cursor->matched && (cursor->next != cursor->end || read_chunk(cursor))) {
        cursor->next = pass_while(cursor, cursor->next, false);
        cursor->matched = filters ? pass_while(cursor, cursor->next, true) : cursor->end;
    }
    return cursor->next != cursor->matched;
}

size_t cursor_row_number(const Cursor *cursor) {
    return cursor->position.rows - (size_t)(cursor->end - cursor->next) / cursor->row_size - 1;
}

void cursor_close(Cursor *cursor) {
    array_free(&cursor->chunk);
}
