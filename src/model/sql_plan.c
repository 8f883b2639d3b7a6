// Comparisons on `id`, `frame` and the start time become a Scan, so that only the chunks that can
// match are read. SQLite still tests each row itself, so a Scan may be wider than the query.
#include "model/sql_table.h"

static Comparison comparison_for(const SqlTable *table, int column, int operation) {
    const KeyColumns *keys = &table->keys;
    if (column < 0) {
        return 0;
    }
    bool is_key = column == keys->id || column == keys->frame || column == keys->start;
    bool is_id = table_schemas[table->table].columns[column].type == COLUMN_ID;

    switch (operation) {
    case SQLITE_INDEX_CONSTRAINT_EQ:
        return is_key || is_id ? EQUAL : 0;
    case SQLITE_INDEX_CONSTRAINT_GT:
    case SQLITE_INDEX_CONSTRAINT_GE:
        return is_key ? AT_LEAST : 0;
    case SQLITE_INDEX_CONSTRAINT_LT:
    case SQLITE_INDEX_CONSTRAINT_LE:
        return is_key ? AT_MOST : 0;
    default:
        return 0;
    }
}

// A search follows one equality, and an id or a frame picks far fewer rows than a queue does.
static int best_equality(const SqlTable *table, const sqlite3_index_info *info) {
    int best = NO_COLUMN;
    for (int index = 0; index < info->nConstraint; index++) {
        const struct sqlite3_index_constraint *constraint = &info->aConstraint[index];
        int column = constraint->iColumn;
        bool is_equality =
            constraint->usable && comparison_for(table, column, constraint->op) == EQUAL;
        if (is_equality &&
            (column == table->keys.id || (column == table->keys.frame && best == NO_COLUMN))) {
            best = column;
        }
    }
    return best;
}

int sql_plan(sqlite3_vtab *base, sqlite3_index_info *info) {
    const SqlTable *table = (SqlTable *)base;
    sqlite3_str *text = sqlite3_str_new(NULL);
    sqlite3_str_appendf(text, "%llx", info->colUsed);
    double rows = (double)table->row_count + 1;
    int used = 0;
    int best = best_equality(table, info);

    for (int index = 0; index < info->nConstraint; index++) {
        const struct sqlite3_index_constraint *constraint = &info->aConstraint[index];
        Comparison comparison = comparison_for(table, constraint->iColumn, constraint->op);
        bool is_outdone = comparison == EQUAL && best != NO_COLUMN && constraint->iColumn != best;
        if (!constraint->usable || !comparison || is_outdone) {
            continue;
        }

        info->aConstraintUsage[index].argvIndex = ++used;
        sqlite3_str_appendf(text, "%c%d", comparison, constraint->iColumn);
        if (comparison == EQUAL) {
            rows = constraint->iColumn == table->keys.id ? 1 : rows / 100 + 2;
        } else {
            rows = rows / 2 + 1;
        }
    }

    info->estimatedRows = (sqlite3_int64)rows;
    info->estimatedCost = rows;
    info->idxStr = sqlite3_str_finish(text);
    info->needToFreeIdxStr = true;
    return info->idxStr ? SQLITE_OK : SQLITE_NOMEM;
}
