#include "base/clock.h"
#include "record/lexicon.h"
#include "support/unit.h"

#include <stdio.h>

enum {
    IDLE = 1,
    BUSY,
    HELD,
    FIRST_NOVELTY,
    NAMES_A_SECOND = 10000
};

static Lexicon lexicon;
static TraceWriter *writer;

static void see_text(void *context, Text text, const char *bytes, size_t length) {
    lexicon_add_copy(context, text, bytes, length);
}

static Text define(uint64_t hash, const char *text) {
    lexicon_define(&lexicon, writer, hash, text, strlen(text));
    return lexicon_use(&lexicon, hash);
}

static void begin(bool is_for_file) {
    lexicon = (Lexicon){.is_for_file = is_for_file};
    writer = trace_writer_create(-1);
    trace_writer_watch(writer, &(TraceWatcher){.context = &lexicon, .see_text = see_text});
}

static int end(__attribute__((unused)) void **state) {
    trace_writer_close(writer, &(Error){0});
    lexicon_free(&lexicon);
    return 0;
}

// Twenty seconds of new names.
static void flood(Text held) {
    for (uint64_t hash = FIRST_NOVELTY; hash < 20 * NAMES_A_SECOND; hash++) {
        char name[32];
        snprintf(name, sizeof name, "novelty %d", (int)hash);
        lexicon.now_ns += SECOND / NAMES_A_SECOND;
        define(hash, name);
        lexicon_use(&lexicon, BUSY);

        if (lexicon_has_grown(&lexicon)) {
            Holdings holdings = lexicon_holdings(&lexicon);
            holdings_add(&holdings, held);
            lexicon_weed(&lexicon, &holdings);
            map_free(&holdings.texts);
        }
    }
}

TEST(only_what_is_used_or_held_or_the_recorders_own_outlasts_a_flood) {
    begin(false);
    Text own = trace_text(writer, "idle");
    Text idle = define(IDLE, "idle");
    Text busy = define(BUSY, "busy");
    Text held = define(HELD, "held");
    flood(held);

    assert_string_equal(lexicon_read(&lexicon, own), "idle");
    assert_string_equal(lexicon_read(&lexicon, busy), "busy");
    assert_string_equal(lexicon_read(&lexicon, lexicon_use(&lexicon, HELD)), "held");
    assert_string_equal(lexicon_read(&lexicon, idle), LOST_TEXT);
    assert_int_equal(lexicon_use(&lexicon, IDLE), 0);
    assert_in_range(lexicon.numbers.count, 1, 7 * NAMES_A_SECOND);
    assert_in_range(lexicon.copies.count, 1, 7 * NAMES_A_SECOND);
}

TEST(in_a_file_a_text_keeps_its_number_and_can_get_its_copy_back) {
    begin(true);
    Text idle = define(IDLE, "idle");
    flood(0);

    assert_string_equal(lexicon_read(&lexicon, idle), LOST_TEXT);
    assert_int_equal(lexicon_use(&lexicon, IDLE), idle);
    assert_int_equal(define(IDLE, "idle"), idle);
    assert_string_equal(lexicon_read(&lexicon, idle), "idle");
}

#define LEXICON_TEST(name) cmocka_unit_test_teardown(name, end)

int main(void) {
    const struct CMUnitTest tests[] = {
        LEXICON_TEST(only_what_is_used_or_held_or_the_recorders_own_outlasts_a_flood),
        LEXICON_TEST(in_a_file_a_text_keeps_its_number_and_can_get_its_copy_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
