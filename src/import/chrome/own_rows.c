// The rows of a trace that Strobo exported: the category names the table, and the arguments are its
// columns.
#include "import/chrome/gathered.h"

#include "base/parse.h"
#include "base/range.h"
#include "import/decimal.h"

#define PREFIX "strobo."

// Ids are below this in every trace.
#define ID_LIMIT (INT64_C(1) << 53)

bool is_own_row(const Entry *entry) {
    return entry->category && *entry->category == *PREFIX && starts_with(entry->category, PREFIX);
}

static bool read_kind(const char *text, int64_t *kind) {
    for (*kind = 0; *kind < EVENT_KIND_COUNT; ++*kind) {
        if (strcmp(text, event_kind_name(*kind)) == 0) {
            return true;
        }
    }
    return false;
}

static bool read_value(Import *import, ColumnType type, const char *text, int64_t *value) {
    switch (type) {
    case COLUMN_TEXT:
        *value = trace_text(import->writer, text);
        return true;
    case COLUMN_HASH:
        *value = (int64_t)strtoull(text, NULL, 16);
        return true;
    case COLUMN_REAL:
        memcpy(value, &(double){strtod(text, NULL) + 0.0}, sizeof *value);
        return true;
    case COLUMN_EVENT_KIND:
        return read_kind(text, value);
    case COLUMN_ID:
        if (!parse_count(text, value) || *value >= ID_LIMIT) {
            return false;
        }
        import->last_id = larger(import->last_id, *value);
        return true;
    default:
        return parse_decimal(text, 0, value);
    }
}

const char *write_own_row(Import *import, const Entry *entry) {
    TableId table = schema_find_table(entry->category + strlen(PREFIX));
    if (table == TABLE_COUNT) {
        return NULL;
    }

    int64_t row[MAX_COLUMNS];
    const TableSchema *schema = &table_schemas[table];
    for (int index = 0; index < schema->column_count; index++) {
        const ColumnSchema *column = &schema->columns[index];
        const char *text = entry_argument(entry, column->name);
        row[index] = null_of(column->type);
        if (text ? !read_value(import, column->type, text, &row[index])
                 : column->type == COLUMN_EVENT_KIND) {
            return "one of the event's arguments is not what Strobo wrote";
        }
    }
    trace_write_row(import->writer, table, row);
    return NULL;
}
