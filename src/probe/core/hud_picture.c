#include "probe/core/hud_picture.h"

#include "base/hash.h"
#include "base/range.h"

#include <stdlib.h>
#include <string.h>

static void widen(HudRows *rows, const HudQuad *first, const HudQuad *end) {
    for (const HudQuad *quad = first; quad < end; quad++) {
        rows->first = (uint32_t)smaller(rows->first, quad->y);
        rows->end = (uint32_t)larger(rows->end, quad->y + quad->height);
    }
}

static bool are_equal(const HudQuad *left, const HudQuad *right) {
    return memcmp(left, right, sizeof *left) == 0;
}

// By the quads between those that both lists begin and end with.
static void widen_by_changes(HudRows *rows, const HudList *before, const HudList *after,
                             HudLayer layer) {
    const HudQuad *old = before->quads[layer];
    const HudQuad *fresh = after->quads[layer];
    const HudQuad *old_end = old + before->panel.quad_counts[layer];
    const HudQuad *fresh_end = fresh + after->panel.quad_counts[layer];
    while (old < old_end && fresh < fresh_end && are_equal(old, fresh)) {
        old++;
        fresh++;
    }
    while (old < old_end && fresh < fresh_end && are_equal(old_end - 1, fresh_end - 1)) {
        old_end--;
        fresh_end--;
    }

    widen(rows, old, old_end);
    widen(rows, fresh, fresh_end);
}

static HudRows rows_to_paint(const HudList *before, const HudList *after) {
    const HudPanel *panel = &after->panel;
    if (before->panel.width != panel->width || before->panel.height != panel->height ||
        before->panel.atlas_version != panel->atlas_version) {
        return (HudRows){0, panel->height};
    }

    HudRows rows = {panel->height, 0};
    for (HudLayer layer = 0; layer < HUD_LAYER_COUNT; layer++) {
        widen_by_changes(&rows, before, after, layer);
    }
    rows.end = (uint32_t)larger(rows.first, smaller(rows.end, panel->height));
    return rows;
}

static HudPixel ink_of(const HudBoard *board, const HudQuad *quad) {
    const float *colour = board->palettes[HUD_SRGB].colours[quad->colour % HUD_COLOURS];
    HudPixel ink;
    for (int channel = 0; channel < 4; channel++) {
        ink.channels[channel] = (uint8_t)(colour[channel] * UINT8_MAX + 0.5F);
    }
    return ink;
}

// Only the first quad is translucent, so none has to be blended.
static void fill(HudPixel *pixels, int64_t count, HudPixel ink) {
    for (int64_t index = 0; index < count; index++) {
        pixels[index] = ink;
    }
}

static void cover(HudPixel *pixels, int64_t count, HudPixel ink, const unsigned char *coverages) {
    for (int64_t index = 0; index < count; index++) {
        int share = coverages[index];
        for (int channel = 0; share && channel < 4; channel++) {
            uint8_t *value = &pixels[index].channels[channel];
            int sum = ink.channels[channel] * share + *value * (UINT8_MAX - share);
            *value = (uint8_t)((sum + UINT8_MAX / 2) / UINT8_MAX);
        }
    }
}

static bool is_in_bounds(const HudPanel *panel, HudLayer layer, const HudQuad *quad) {
    bool is_in_atlas =
        quad->u + quad->width <= HUD_ATLAS_SIDE && quad->v + quad->height <= HUD_ATLAS_SIDE;
    return (uint32_t)(quad->x + quad->width) <= panel->width && (layer == HUD_PLAIN || is_in_atlas);
}

static void paint_quad(const HudPicture *picture, const HudBoard *board, HudLayer layer,
                       const HudQuad *quad, HudRows rows) {
    const HudPanel *panel = &picture->list.panel;
    int64_t first = larger(quad->y, rows.first);
    int64_t end = smaller(quad->y + quad->height, rows.end);
    if (first >= end || !is_in_bounds(panel, layer, quad)) {
        return;
    }

    HudPixel ink = ink_of(board, quad);
    for (int64_t y = first; y < end; y++) {
        HudPixel *pixels = &picture->pixels[y * panel->width + quad->x];
        if (layer == HUD_PLAIN) {
            fill(pixels, quad->width, ink);
        } else {
            int64_t atlas_row = quad->v + y - quad->y;
            cover(pixels, quad->width, ink, &board->atlas[atlas_row * HUD_ATLAS_SIDE + quad->u]);
        }
    }
}

static bool resize(HudPicture *picture, const HudPanel *panel) {
    if (picture->list.panel.width != panel->width || picture->list.panel.height != panel->height) {
        hud_picture_free(picture);
        picture->pixels = calloc((size_t)panel->width * panel->height, sizeof(HudPixel));
        picture->row_hashes = calloc(panel->height, sizeof *picture->row_hashes);
    }
    return picture->pixels && picture->row_hashes;
}

// The shade under a plot's line looks the same wherever its pieces have moved.
static HudRows find_changes(HudPicture *picture, HudRows painted) {
    size_t width = picture->list.panel.width;
    HudRows changed = {0};
    for (uint32_t y = painted.first; y < painted.end; y++) {
        uint64_t hash = hash_bytes(picture->pixels + y * width, width * sizeof(HudPixel));
        if (hash != picture->row_hashes[y]) {
            picture->row_hashes[y] = hash;
            changed = (HudRows){changed.end ? changed.first : y, y + 1};
        }
    }
    return changed;
}

bool hud_picture_update(HudPicture *picture, const HudList *list, const HudBoard *board,
                        HudRows *changed) {
    if (!resize(picture, &list->panel)) {
        return false;
    }

    HudRows rows = rows_to_paint(&picture->list, list);
    picture->list.panel = list->panel;
    for (HudLayer layer = 0; layer < HUD_LAYER_COUNT; layer++) {
        for (uint32_t index = 0; index < list->panel.quad_counts[layer]; index++) {
            picture->list.quads[layer][index] = list->quads[layer][index];
            paint_quad(picture, board, layer, &list->quads[layer][index], rows);
        }
    }
    *changed = find_changes(picture, rows);
    return true;
}

void hud_picture_free(HudPicture *picture) {
    free(picture->pixels);
    free(picture->row_hashes);
    picture->pixels = NULL;
    picture->row_hashes = NULL;
    picture->list.panel = (HudPanel){0};
}
