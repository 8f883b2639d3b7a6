#include "support/unit.h"

#include "base/map.h"

TEST(removing_keys_leaves_the_others_findable) {
    Map map = {0};
    for (uint64_t key = 1; key <= 5000; key++) {
        map_put(&map, key << 12, key);
    }
    for (uint64_t key = 3; key <= 5000; key += 3) {
        map_remove(&map, key << 12);
    }

    assert_int_equal(map.count, 5000 - 5000 / 3);
    for (uint64_t key = 1; key <= 5000; key++) {
        assert_int_equal(map_get(&map, key << 12), key % 3 ? key : 0);
    }
    map_free(&map);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(removing_keys_leaves_the_others_findable)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
