// schema_keys(), remembered, for code that sees every row. For the recorder's thread.
#pragma once

#include "wire/schema.h"

static inline const KeyColumns *row_keys(TableId table) {
    static KeyColumns keys[TABLE_COUNT];
    static bool known[TABLE_COUNT];
    if (!known[table]) {
        keys[table] = schema_keys(table);
        known[table] = true;
    }
    return &keys[table];
}
