// Text on its way in from users, and out to them.
#include "support/unit.h"

#include "base/escape.h"
#include "base/parse.h"
#include "base/units.h"

static void expect_written(void (*write_text)(FILE *, const char *), const char *text,
                           const char *expected) {
    char written[128] = "";
    FILE *output = fmemopen(written, sizeof written, "w");
    write_text(output, text);
    fclose(output);
    assert_string_equal(written, expected);
}

TEST(json_replaces_each_kind_of_invalid_utf8) {
    expect_written(write_json_text, "\xC0\x80", "\"\\ufffd\\ufffd\"");            // overlong
    expect_written(write_json_text, "\xED\xA0\x80", "\"\\ufffd\\ufffd\\ufffd\""); // a surrogate
    expect_written(write_json_text, "a\xE2\x82", "\"a\\ufffd\\ufffd\"");          // cut short
    expect_written(write_json_text, "\\ \xF0\x9F\x8E\xAE", "\"\\\\ \xF0\x9F\x8E\xAE\"");
}

TEST(csv_disarms_every_start_of_a_formula) {
    expect_written(write_csv_text, "+1", "'+1");
    expect_written(write_csv_text, "-1", "'-1");
    expect_written(write_csv_text, "@a", "'@a");
    expect_written(write_csv_text, "  =a", "'  =a");
    expect_written(write_csv_text, "\t=a", "\"'\t=a\"");
    expect_written(write_csv_text, "a=b", "a=b");
}

TEST(a_terminal_gets_no_control_character_of_any_width) {
    Arena arena = {0};
    assert_string_equal(escape_for_terminal(&arena, "\x7F\xC2\x9B\r"), "\\x7f\\xc2\\x9b\\x0d");
    assert_string_equal(escape_for_terminal(&arena, "影 µs"), "影 µs");
    assert_int_equal(text_width("影 µs"), 5);
    arena_free(&arena);
}

TEST(ranges_are_whole_ordered_and_fit) {
    Range range;
    assert_true(parse_range("3-12", &range));
    assert_true(range.first == 3 && range.last == 12);
    assert_true(parse_range("7", &range));
    assert_true(range.first == 7 && range.last == 7);

    static const char *const wrong[] = {"",      "-",    "-3", "9-3",
                                        "1-2-3", "1-2x", " 1", "99999999999999999999"};
    for (const char *const *text = wrong; text < wrong + sizeof wrong / sizeof *wrong; text++) {
        assert_false(parse_range(*text, &range));
    }
}

TEST(durations_need_a_unit) {
    int64_t duration;
    assert_true(parse_duration("2.5s", &duration));
    assert_int_equal(duration, 2500000000);
    assert_true(parse_duration("16ms", &duration));
    assert_int_equal(duration, 16000000);
    assert_false(parse_duration("16", &duration));
    assert_false(parse_duration("99999999999h", &duration));
}

TEST(a_choice_is_a_whole_word_of_its_list) {
    int choice = -1;
    assert_true(parse_choice("top", "top-left|top|left", &choice));
    assert_int_equal(choice, 1);
    assert_false(parse_choice("to", "top-left|top|left", &choice));
    assert_false(parse_choice("top|left", "top-left|top|left", &choice));
    assert_false(parse_choice("", "top-left|top|left", &choice));
}

TEST(quantities_round_into_the_next_unit) {
    assert_string_equal(format_duration(16666667).text, "16.7 ms");
    assert_string_equal(format_duration(999600).text, "1.00 ms");
    assert_string_equal(format_bytes(65536).text, "64.0 KiB");
    assert_string_equal(format_count(-123456).text, "-123,456");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(json_replaces_each_kind_of_invalid_utf8),
        cmocka_unit_test(csv_disarms_every_start_of_a_formula),
        cmocka_unit_test(a_terminal_gets_no_control_character_of_any_width),
        cmocka_unit_test(ranges_are_whole_ordered_and_fit),
        cmocka_unit_test(durations_need_a_unit),
        cmocka_unit_test(a_choice_is_a_whole_word_of_its_list),
        cmocka_unit_test(quantities_round_into_the_next_unit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
