#include "export/rows.h"

#include "model/spans.h"

#include <inttypes.h>

enum {
    ROWS_PER_PROGRESS = 8192
};

// Whether a table describes the run as a whole, although its rows have times.
static bool is_background(TableId table) {
    return table == TABLE_PROCESS || table == TABLE_DEVICE || table == TABLE_NOTICE;
}

ExportCursor export_cursor_open(Export *export, TableId table) {
    ExportCursor cursor = {.export = export, .frame_column = NO_COLUMN};
    Scan scan = {0};

    if (export->narrowed && !is_background(table)) {
        const FrameRow *first = export->selection.frames.items[0];
        const FrameRow *last = *array_last(&export->selection.frames);
        KeyColumns keys = schema_keys(table);

        cursor.frame_column = table == TABLE_FRAME ? keys.id : keys.frame;
        if (cursor.frame_column == NO_COLUMN) {
            scan.times =
                range_of(first->start_ns, span_of(last->start_ns, last->duration_ns).end - 1);
        } else {
            scan.frames = range_of(first->id, last->id);
        }
    }
    cursor.cursor = cursor_open(export->model, table, &scan);
    return cursor;
}

const void *export_cursor_next(ExportCursor *cursor) {
    Export *export = cursor->export;
    for (const void *row; (row = cursor_next(&cursor->cursor));) {
        if (++export->rows_read % ROWS_PER_PROGRESS == 0 && export->progress) {
            export->progress((double)export->rows_read / (double)export->row_count);
        }
        if (cursor->frame_column == NO_COLUMN ||
            selection_has_frame(&export->selection, row_get(row, cursor->frame_column))) {
            return row;
        }
    }
    return NULL;
}

void export_cursor_close(ExportCursor *cursor) {
    cursor_close(&cursor->cursor);
}

static Cell cell_of(const Model *model, ColumnType type, int64_t value, char hash[static 17]) {
    double real;
    switch (type) {
    case COLUMN_TEXT:
        return text_cell(model_text(model, value));
    case COLUMN_HASH:
        snprintf(hash, 17, "%016" PRIx64, (uint64_t)value);
        return text_cell(hash);
    case COLUMN_EVENT_KIND:
        return text_cell(event_kind_name(value));
    case COLUMN_REAL:
        memcpy(&real, &value, sizeof real);
        return real_cell(real);
    default:
        return integer_cell(value);
    }
}

void read_cells(RowCells *cells, const Model *model, TableId table, const void *row) {
    const TableSchema *schema = &table_schemas[table];
    for (int index = 0; index < schema->column_count; index++) {
        ColumnType type = schema->columns[index].type;
        int64_t value = row_get(row, index);
        cells->cells[index] = value == null_of(type)
                                  ? text_cell(NULL)
                                  : cell_of(model, type, value, cells->hashes[index]);
    }
}
