#include "support/unit.h"

#include "trace/columns.h"

static const int64_t awkward[] = {
    0, 1, -1, MISSING, INT64_MAX, MISSING + 1, 127, 128, INT64_C(1) << 53, 0, MISSING};

enum {
    ROWS = 19
};

static ColumnLayout own_layout(TableId table) {
    ColumnLayout layout = {.table = table, .column_count = table_schemas[table].column_count};
    for (int column = 0; column < layout.column_count; column++) {
        layout.targets[column] = column;
    }
    return layout;
}

static Bytes encode_awkward(TableId table, int64_t rows[ROWS * MAX_COLUMNS]) {
    for (size_t index = 0; index < ROWS * MAX_COLUMNS; index++) {
        rows[index] = awkward[(index + index / 7) % COUNT_OF(awkward)];
    }
    Bytes encoded = {0};
    columns_encode(table, rows, ROWS, &encoded);
    return encoded;
}

TEST(extreme_values_and_nulls_survive_in_every_table) {
    for (TableId table = 0; table < TABLE_COUNT; table++) {
        int64_t rows[ROWS * MAX_COLUMNS];
        int64_t decoded[ROWS * MAX_COLUMNS];
        ColumnLayout layout = own_layout(table);
        Bytes encoded = encode_awkward(table, rows);

        assert_true(columns_decode(&layout, UINT64_MAX, &encoded, ROWS, decoded));
        assert_memory_equal(decoded, rows, ROWS * row_size(table));
        array_free(&encoded);
    }
}

TEST(differences_of_every_length_survive) {
    int64_t values[2 * 63];
    int64_t decoded[COUNT_OF(values)];
    for (size_t bits = 0; bits < 63; bits++) {
        values[2 * bits] = INT64_C(0x5A3C96E1D2B4780F) >> bits;
        values[2 * bits + 1] = 0;
    }
    Bytes encoded = {0};
    columns_encode_numbers(sizeof *values, values, COUNT_OF(values), &encoded);

    assert_true(columns_decode_numbers(sizeof *values, &encoded, COUNT_OF(values), decoded));
    assert_memory_equal(decoded, values, sizeof values);
    array_free(&encoded);
}

TEST(the_bytes_are_those_of_the_specification) {
    const SnapshotRow rows[] = {
        {.name = 5, .time_ns = 100}, {.time_ns = 99}, {.name = 7, .time_ns = 99}};
    static const unsigned char expected[] = {
        4, 0, 0, 0, 2, 0x05, 10,   4,    // some present: rows 0 and 2; +5, +2
        5, 0, 0, 0, 0, 0xC8, 0x01, 1, 0, // all present: +100, -1, +0
    };
    Bytes encoded = {0};
    columns_encode(TABLE_SNAPSHOT, rows, COUNT_OF(rows), &encoded);

    assert_true(encoded.count >= sizeof expected);
    assert_memory_equal(encoded.items, expected, sizeof expected);
    array_free(&encoded);
}

TEST(every_shortened_encoding_is_refused) {
    int64_t rows[ROWS * MAX_COLUMNS];
    ColumnLayout layout = own_layout(TABLE_EVENT);
    Bytes encoded = encode_awkward(TABLE_EVENT, rows);

    while (encoded.count-- > 0) {
        assert_false(columns_decode(&layout, UINT64_MAX, &encoded, ROWS, rows));
    }
    array_free(&encoded);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(extreme_values_and_nulls_survive_in_every_table),
        cmocka_unit_test(differences_of_every_length_survive),
        cmocka_unit_test(the_bytes_are_those_of_the_specification),
        cmocka_unit_test(every_shortened_encoding_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
