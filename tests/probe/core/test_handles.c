#include "support/unit.h"

#include "probe/core/handles.h"

enum {
    MANY = 20000,
    STEADY = 50
};

// Spaced as a driver's pointers are.
static uint64_t handle_of(uint64_t number) {
    return UINT64_C(0x7F0000000000) + number * 256;
}

TEST(handles_stay_findable_as_the_map_grows_and_others_go) {
    HandleMap map = {0};
    for (uint64_t number = 1; number <= MANY; number++) {
        assert_true(handles_put(&map, handle_of(number), number));
    }
    for (uint64_t number = 3; number <= MANY; number += 3) {
        assert_int_equal(handles_take(&map, handle_of(number)), number);
    }

    for (uint64_t number = 1; number <= MANY; number++) {
        assert_int_equal(handles_get(&map, handle_of(number)), number % 3 ? number : 0);
    }
    handles_free(&map, NULL);
}

TEST(a_handle_that_recurs_has_its_latest_value) {
    HandleMap map = {0};
    handles_put(&map, 7, 1);
    handles_put(&map, 7, 2);

    assert_int_equal(handles_take(&map, 7), 2);
    assert_int_equal(handles_take(&map, 7), 0);
    handles_free(&map, NULL);
}

TEST(the_null_handle_is_never_found) {
    HandleMap map = {0};
    assert_int_equal(handles_get(&map, 0), 0);
    handles_put(&map, 7, 1);
    handles_put(&map, 0, 2);

    assert_int_equal(handles_get(&map, 0), 0);
    assert_int_equal(handles_take(&map, 0), 0);
    handles_free(&map, NULL);
}

static atomic_bool churning;

static void *churn(void *map) {
    for (int round = 0; round < 10; round++) {
        for (uint64_t number = STEADY + 1; number <= MANY; number++) {
            handles_put(map, handle_of(number), number);
        }
        for (uint64_t number = STEADY + 1; number <= MANY; number++) {
            handles_take(map, handle_of(number));
        }
    }
    churning = false;
    return NULL;
}

TEST(a_reader_gets_right_answers_while_another_thread_changes_the_map) {
    HandleMap map = {0};
    for (uint64_t number = 1; number <= STEADY; number++) {
        handles_put(&map, handle_of(number), number);
    }

    pthread_t thread;
    churning = true;
    pthread_create(&thread, NULL, churn, &map);
    uint64_t wrong = 0;
    for (uint64_t number = 1; churning; number = number % STEADY + 1) {
        uint64_t glimpse = handles_peek(&map, handle_of(number));
        wrong += (glimpse && glimpse != number) || handles_get(&map, handle_of(number)) != number;
    }

    pthread_join(thread, NULL);
    assert_int_equal(wrong, 0);
    handles_free(&map, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(handles_stay_findable_as_the_map_grows_and_others_go),
        cmocka_unit_test(a_handle_that_recurs_has_its_latest_value),
        cmocka_unit_test(the_null_handle_is_never_found),
        cmocka_unit_test(a_reader_gets_right_answers_while_another_thread_changes_the_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
