#include "probe/core/hud_picture.h"
#include "support/unit.h"

enum {
    SIDE = 8,
    GLASS = 0,
    RED = 1
};

static HudBoard board = {
    .palettes[HUD_SRGB].colours = {[GLASS] = {0, 0, 0.2F, 0.4F}, [RED] = {1, 0, 0, 1}},
    .atlas = {0, 51, 255},
};

// A bar in rows 4 and 5, and a glyph of three pixels in row 1.
static const HudList first = {
    .panel = {.width = SIDE, .height = SIDE, .quad_counts = {2, 1}},
    .quads[HUD_PLAIN] = {{.width = SIDE, .height = SIDE, .colour = GLASS},
                         {.y = 4, .width = 2, .height = 2, .colour = RED}},
    .quads[HUD_GLYPHS] = {{.x = 1, .y = 1, .width = 3, .height = 1, .colour = RED}},
};

static HudPicture picture;
static HudList list;

static int begin(__attribute__((unused)) void **state) {
    list = first;
    board.atlas[0] = 0;
    hud_picture_free(&picture);
    return !hud_picture_update(&picture, &list, &board, &(HudRows){0});
}

#define assert_pixel(x, y, ...) \
    assert_memory_equal(&picture.pixels[(y)*SIDE + (x)], ((uint8_t[]){__VA_ARGS__}), 4)

static void assert_update_changes(uint32_t first_row, uint32_t end) {
    HudRows rows;
    assert_true(hud_picture_update(&picture, &list, &board, &rows));
    assert_int_equal(rows.end - rows.first, end - first_row);
    assert_true(first_row == end || rows.first == first_row);
}

TEST(a_glyph_covers_the_glass_by_its_share) {
    assert_pixel(1, 1, 0, 0, 51, 102);
    assert_pixel(2, 1, 51, 0, 41, 133);
    assert_pixel(3, 1, 255, 0, 0, 255);
}

TEST(only_the_rows_that_a_quad_left_or_reached_change) {
    assert_update_changes(0, 0);
    list.quads[HUD_PLAIN][1].y = 5;

    assert_update_changes(4, 7);
    assert_pixel(0, 4, 0, 0, 51, 102);
    assert_pixel(0, 6, 255, 0, 0, 255);
    assert_pixel(2, 1, 51, 0, 41, 133);
}

TEST(rows_that_other_quads_paint_alike_do_not_change) {
    list.quads[HUD_PLAIN][1] = (HudQuad){.y = 3, .width = 1, .height = 3, .colour = RED};
    list.quads[HUD_PLAIN][2] = (HudQuad){.x = 1, .y = 4, .width = 1, .height = 2, .colour = RED};
    list.panel.quad_counts[HUD_PLAIN] = 3;

    assert_update_changes(3, 4);
}

TEST(a_new_atlas_changes_the_text) {
    board.atlas[0] = 255;
    list.panel.atlas_version++;

    assert_update_changes(1, 2);
    assert_pixel(1, 1, 255, 0, 0, 255);
}

TEST(a_new_size_changes_all) {
    list.panel.height--;
    assert_update_changes(0, SIDE - 1);
}

TEST(quads_out_of_bounds_are_left_out) {
    list.quads[HUD_PLAIN][1] = (HudQuad){.x = 7, .y = 7, .width = 2, .height = 99, .colour = RED};
    list.quads[HUD_GLYPHS][0].v = HUD_ATLAS_SIDE;

    assert_update_changes(1, 6);
    assert_pixel(7, 7, 0, 0, 51, 102);
    assert_pixel(3, 1, 0, 0, 51, 102);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(a_glyph_covers_the_glass_by_its_share, begin),
        cmocka_unit_test_setup(only_the_rows_that_a_quad_left_or_reached_change, begin),
        cmocka_unit_test_setup(rows_that_other_quads_paint_alike_do_not_change, begin),
        cmocka_unit_test_setup(a_new_atlas_changes_the_text, begin),
        cmocka_unit_test_setup(a_new_size_changes_all, begin),
        cmocka_unit_test_setup(quads_out_of_bounds_are_left_out, begin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
