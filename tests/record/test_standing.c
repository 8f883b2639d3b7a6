#include "record/flight/standing.h"
#include "support/unit.h"

enum {
    DEVICE = 2,
    MEMORY,
    BUFFER,
    BINDING,
    RANGE,
    OLDEST = 100
};

#define add(standing, ...) packed_add(&(standing)->rows, TABLE_OF_ROW(__VA_ARGS__), __VA_ARGS__)

typedef struct {
    int rows[TABLE_COUNT];
    Text last_name;
} Census;

static void count_row(void *context, TableId table, const void *row) {
    Census *census = context;
    census->rows[table]++;
    if (table == TABLE_RENAME) {
        census->last_name = ((const RenameRow *)row)->name;
    }
}

// A named buffer in an allocation, with a named range in it.
static Standing scene(void) {
    Standing standing = {0};
    add(&standing, &(DeviceRow){.id = DEVICE, .end_ns = MISSING});
    add(&standing, &(AllocationRow){.id = MEMORY, .end_ns = MISSING});
    add(&standing, &(ResourceRow){.id = BUFFER, .device = DEVICE, .end_ns = MISSING});
    add(&standing, &(BindingRow){BINDING, BUFFER, MEMORY, .end_ns = MISSING});
    add(&standing, &(ResourceRow){.id = RANGE, .parent = BUFFER, .end_ns = MISSING});
    add(&standing, &(RenameRow){.object = RANGE, .time_ns = 1, .name = 1});
    add(&standing, &(RenameRow){.object = BUFFER, .time_ns = 1, .name = 2});
    return standing;
}

static Census weed(Standing *standing) {
    Census census = {0};
    standing_weed(standing, OLDEST);
    packed_visit(&standing->rows, count_row, &census);
    array_free(&standing->rows);
    return census;
}

TEST(what_died_long_ago_goes_with_all_that_it_owned) {
    Standing standing = scene();
    add(&standing, &(RetireRow){.object = BUFFER, .time_ns = OLDEST - 1});
    Census census = weed(&standing);

    assert_int_equal(census.rows[TABLE_ALLOCATION], 1);
    assert_int_equal(census.rows[TABLE_RESOURCE], 0);
    assert_int_equal(census.rows[TABLE_BINDING], 0);
    assert_int_equal(census.rows[TABLE_RENAME], 0);
    assert_int_equal(census.rows[TABLE_RETIRE], 0);
}

TEST(what_died_lately_stays_with_its_end) {
    Standing standing = scene();
    add(&standing, &(RetireRow){.object = BUFFER, .time_ns = OLDEST});
    Census census = weed(&standing);

    assert_int_equal(census.rows[TABLE_RESOURCE], 2);
    assert_int_equal(census.rows[TABLE_BINDING], 1);
    assert_int_equal(census.rows[TABLE_RETIRE], 1);
}

TEST(a_dead_device_stays_for_what_it_leaked) {
    Standing standing = scene();
    add(&standing, &(RetireRow){.object = DEVICE, .time_ns = 1});
    Census census = weed(&standing);

    assert_int_equal(census.rows[TABLE_DEVICE], 1);
    assert_int_equal(census.rows[TABLE_RETIRE], 1);
    assert_int_equal(census.rows[TABLE_RESOURCE], 2);
}

TEST(of_old_names_only_the_last_stays) {
    Standing standing = scene();
    add(&standing, &(RenameRow){.object = BUFFER, .time_ns = 2, .name = 3});
    Census census = weed(&standing);

    assert_int_equal(census.rows[TABLE_RENAME], 2);
    assert_int_equal(census.last_name, 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_died_long_ago_goes_with_all_that_it_owned),
        cmocka_unit_test(what_died_lately_stays_with_its_end),
        cmocka_unit_test(a_dead_device_stays_for_what_it_leaked),
        cmocka_unit_test(of_old_names_only_the_last_stays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
