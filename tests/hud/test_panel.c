#include "base/memory.h"
#include "hud/panel.h"
#include "hud/plot.h"
#include "support/unit.h"

#include <math.h>
#include <stdio.h>

static unsigned char texels[HUD_ATLAS_SIDE * HUD_ATLAS_SIDE];
static Atlas atlas = {.texels = texels};
static HudList list;
static HudSettings settings;
static Figures figures;

static void lay_out(int preset, uint32_t window_height, const char *message) {
    lay_out_panel(&list, &atlas,
                  &(PanelContent){&settings, preset < 0 ? NULL : &settings.presets[preset],
                                  &figures, message, window_height});
}

static int begin(__attribute__((unused)) void **state) {
    Error error;
    figures = (Figures){0};
    atlas_reset(&atlas);
    return !parse_hud_settings(NULL, 0, &settings, &error);
}

static void check_bounds(HudLayer layer) {
    assert_in_range(list.panel.quad_counts[layer], 1, HUD_MAX_QUADS);
    for (uint32_t index = 0; index < list.panel.quad_counts[layer]; index++) {
        const HudQuad *quad = &list.quads[layer][index];
        assert_in_range(quad->x + quad->width, 1, list.panel.width);
        assert_in_range(quad->y + quad->height, 1, list.panel.height);
        if (layer == HUD_GLYPHS) {
            assert_in_range(quad->u + quad->width, 1, HUD_ATLAS_SIDE - 1);
            assert_in_range(quad->v + quad->height, 1, list.panel.atlas_rows);
        }
    }
}

TEST(a_hitch_is_plotted_at_its_time_and_height) {
    for (int64_t column = 0; column < 1000; column++) {
        series_raise(&figures.frame_times, column, column == 970 ? 50e6 : 10e6);
    }
    figures.last_column = 999;
    lay_out(1, 0, "");

    const HudQuad *well = list.quads[HUD_PLAIN];
    while (well->colour != INK_WELL) {
        well++;
    }
    const HudQuad *peak = NULL;
    for (const HudQuad *quad = well;
         quad < list.quads[HUD_PLAIN] + list.panel.quad_counts[HUD_PLAIN]; quad++) {
        peak = quad->colour == INK_FRAME && (!peak || quad->y < peak->y) ? quad : peak;
    }
    assert_true(peak && peak->y == well->y && peak->x == well->x + well->width * 3 / 4);
    assert_in_range(well[1].height, well->height / 5 - 1, well->height / 5 + 1);
}

TEST(the_scale_follows_a_tall_window) {
    lay_out(0, 720, "");
    uint32_t width = list.panel.width;
    lay_out(0, 2160, "");
    assert_int_equal(list.panel.width, 2 * width);
}

TEST(a_hidden_hud_shows_only_a_message) {
    lay_out(-1, 0, "");
    assert_int_equal(list.panel.quad_counts[HUD_PLAIN], 0);
    lay_out(-1, 0, "Saved");
    assert_int_equal(list.panel.quad_counts[HUD_GLYPHS], 5);
}

// Many alphabets at the largest scale fill the atlas, which then starts anew.
TEST(any_names_and_values_stay_inside_the_panel_and_the_atlas) {
    static const double values[] = {NAN, INFINITY, -1e300, -3, 0, 1e-30, 9e17};
    static const double scales[] = {SMALLEST_HUD_SCALE, 1, 1.3, LARGEST_HUD_SCALE};
    figures.pass_count = MAX_SHOWN_PASSES;
    figures.counter_count = MAX_WATCHED_COUNTERS;
    bool has_filled = false;

    for (int round = 0; round < 140; round++) {
        double value = values[round % COUNT_OF(values)];
        figures.frame_ns = figures.gpu_percent = figures.memory_bytes = value;
        figures.last_column = round;
        for (size_t index = 0; index < MAX_WATCHED_COUNTERS; index++) {
            CounterFigure *counter = &figures.counters[index];
            snprintf(counter->name, sizeof counter->name, "sm_%c%c\xff\n%040d", 0xC4 + round % 14,
                     (int)(0x80 + (index + round) % 64), round);
            counter->value = value;
            series_blend(&counter->series, round, value, 1);
            figures.passes[index % MAX_SHOWN_PASSES].gpu_ns = value;
            snprintf(figures.passes[index % MAX_SHOWN_PASSES].name, HUD_NAME_SIZE, "%.63s",
                     counter->name);
        }

        settings.scale = scales[round % COUNT_OF(scales)];
        lay_out(round % settings.preset_count, 0, figures.counters[0].name);
        check_bounds(HUD_PLAIN);
        check_bounds(HUD_GLYPHS);
        has_filled |= atlas.is_full;
    }
    assert_true(has_filled);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(a_hitch_is_plotted_at_its_time_and_height, begin),
        cmocka_unit_test_setup(the_scale_follows_a_tall_window, begin),
        cmocka_unit_test_setup(a_hidden_hud_shows_only_a_message, begin),
        cmocka_unit_test_setup(any_names_and_values_stay_inside_the_panel_and_the_atlas, begin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
