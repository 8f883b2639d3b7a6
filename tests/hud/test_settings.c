#include "base/clock.h"
#include "base/memory.h"
#include "base/parse.h"
#include "hud/settings.h"
#include "support/unit.h"

#include <X11/keysym.h>
#include <stdio.h>
#include <string.h>

static HudSettings settings;
static Error error;

static bool parse(const char *text) {
    return parse_hud_settings(text, strlen(text), &settings, &error);
}

TEST(no_file_gives_the_built_in_presets) {
    static const char *const names[] = {"minimal", "frame", "passes", "memory", "counters"};
    assert_true(parse_hud_settings(NULL, 0, &settings, &error));

    assert_int_equal(settings.preset_count, COUNT_OF(names));
    for (size_t index = 0; index < COUNT_OF(names); index++) {
        assert_string_equal(settings.presets[index].name, names[index]);
    }
    assert_string_equal(settings.presets[settings.preset].name, "frame");
    assert_int_equal(settings.history_ns, 4 * SECOND);
}

TEST(a_file_amends_settings_and_adds_or_replaces_presets) {
    assert_true(parse("# mine\r\n preset = two words\r\nposition=bottom\nscale = 1.5\n"
                      "history = 30s\ncapture-key = ctrl+ALT+Home\ntoggle-key = none\n"
                      "[ two words ]\n\tpasses 3\ncounter sm_*\n[minimal]\nmemory"));

    const HudPreset *own = &settings.presets[settings.preset];
    assert_int_equal(settings.preset, 5);
    assert_int_equal(own->item_count, 2);
    assert_int_equal(own->items[0].count, 3);
    assert_string_equal(own->items[1].pattern, "sm_*");
    assert_int_equal(settings.presets[0].item_count, 1);
    assert_int_equal(settings.presets[0].items[0].kind, ITEM_MEMORY);

    assert_true(settings.across == 1 && settings.down == 2 && settings.scale == 1.5);
    assert_int_equal(settings.history_ns, 30 * SECOND);
    assert_int_equal(settings.keys[KEY_CAPTURE].symbol, XK_Home);
    assert_int_equal(settings.keys[KEY_CAPTURE].held, HOLD_CTRL | HOLD_ALT);
    assert_int_equal(settings.keys[KEY_TOGGLE].symbol, 0);
}

TEST(each_mistake_names_its_line) {
    static const char *const mistakes[] = {
        "colour = red",
        "position = middle",
        "scale = 9",
        "scale = nan",
        "scale = 2x",
        "history = 4",
        "history = 1h",
        "preset = no",
        "[",
        "[]",
        "[a] b",
        "fps 3",
        "passes 0",
        "passes 13",
        "counter",
        "frametime",
        "toggle-key = F25",
        "= 3",
        "toggle-key =",
        "preset-key = Shift+",
    };
    for (size_t index = 0; index < COUNT_OF(mistakes); index++) {
        char text[64];
        snprintf(text, sizeof text, "[mine]\n\n%s\nfps\n", mistakes[index]);
        if (parse(text) || !starts_with(error.cause, "line 3: ")) {
            fail_msg("%s gave: %s\n", mistakes[index], error.cause);
        }
    }
    assert_false(parse("fps"));
    assert_false(parse_hud_settings("[a]\nfps\0", 8, &settings, &error));
}

TEST(what_does_not_fit_is_refused) {
    char text[1024] = "[mine]\n";
    for (int item = 0; item <= MAX_HUD_ITEMS; item++) {
        assert_true(parse(text));
        sprintf(text + strlen(text), "fps\n");
    }
    assert_false(parse(text));

    *text = '\0';
    for (int preset = 5; preset <= MAX_HUD_PRESETS; preset++) {
        assert_true(parse(text));
        sprintf(text + strlen(text), "[%d]\n", preset);
    }
    assert_false(parse(text));

    memset(text, ' ', sizeof text - 1);
    assert_false(parse(text));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_file_gives_the_built_in_presets),
        cmocka_unit_test(a_file_amends_settings_and_adds_or_replaces_presets),
        cmocka_unit_test(each_mistake_names_its_line),
        cmocka_unit_test(what_does_not_fit_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
