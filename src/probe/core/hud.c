#include "probe/core/hud.h"

#include "base/clock.h"
#include "base/range.h"
#include "probe/core/stream.h"

#define LONGEST_STALENESS (3 * SECOND)

enum {
    LONGEST_SIDE = 16384
};

HudBoard *hud_board(void) {
    Channel *channel = stream_channel();
    return channel && channel->hud.list_version ? &channel->hud : NULL;
}

uint32_t hud_shown_version(void) {
    const HudBoard *board = hud_board();
    uint32_t version = board ? board->list_version : 0;
    bool is_shown = board && board->lists[version & 1].panel.quad_counts[HUD_PLAIN] &&
                    clock_now() - stream_control()->heartbeat_ns < LONGEST_STALENESS;
    return is_shown ? version : 0;
}

static bool is_still(const _Atomic uint32_t *version, uint32_t seen) {
    atomic_thread_fence(memory_order_acquire);
    return *version == seen;
}

static HudVertex corner_of(HudQuad quad, int right, int down) {
    return (HudVertex){
        .x = (uint16_t)(quad.x + right),
        .y = (uint16_t)(quad.y + down),
        .u = (uint16_t)((quad.u + right) % HUD_ATLAS_SIDE + HUD_ATLAS_SIDE * quad.colour),
        .v = (uint16_t)(quad.v + down),
    };
}

static void triangulate(HudQuad quad, HudVertex *vertices) {
    vertices[0] = corner_of(quad, 0, 0);
    vertices[1] = vertices[4] = corner_of(quad, quad.width, 0);
    vertices[2] = vertices[3] = corner_of(quad, 0, quad.height);
    vertices[5] = corner_of(quad, quad.width, quad.height);
}

// The program can scribble on the board.
static HudPanel checked(HudPanel panel) {
    panel.width = (uint32_t)smaller(panel.width, LONGEST_SIDE);
    panel.height = (uint32_t)smaller(panel.height, LONGEST_SIDE);
    panel.atlas_rows = (uint32_t)smaller(panel.atlas_rows, HUD_ATLAS_SIDE);
    for (HudLayer layer = 0; layer < HUD_LAYER_COUNT; layer++) {
        panel.quad_counts[layer] = (uint32_t)smaller(panel.quad_counts[layer], HUD_MAX_QUADS);
    }
    return panel;
}

uint32_t hud_read_list(HudBoard *board, HudPanel *panel, HudVertex *vertices) {
    uint32_t version;
    do {
        version = board->list_version;
        const HudList *list = &board->lists[version & 1];
        *panel = checked(list->panel);

        HudVertex *next = vertices;
        for (HudLayer layer = 0; layer < HUD_LAYER_COUNT; layer++) {
            for (size_t index = 0; index < panel->quad_counts[layer]; index++) {
                HudQuad quad = list->quads[layer][index];
                quad.v = layer == HUD_PLAIN ? 2 * HUD_ATLAS_SIDE : quad.v;
                triangulate(quad, next);
                next += HUD_QUAD_VERTICES;
            }
        }
    } while (!is_still(&board->list_version, version));
    return version;
}

uint32_t hud_copy_list(const HudBoard *board, HudList *copy) {
    uint32_t version;
    do {
        version = board->list_version;
        const HudList *list = &board->lists[version & 1];
        copy->panel = checked(list->panel);
        for (HudLayer layer = 0; layer < HUD_LAYER_COUNT; layer++) {
            memcpy(copy->quads[layer], list->quads[layer],
                   copy->panel.quad_counts[layer] * sizeof(HudQuad));
        }
    } while (!is_still(&board->list_version, version));
    return version;
}

// A panel that is too large keeps its start in view.
static int32_t offset_along(int64_t room, int64_t length, int64_t margin, int64_t halves) {
    int64_t spare = larger(room - length, 0);
    margin = smaller(margin, spare / 2);
    return (int32_t)(margin + (spare - 2 * margin) * halves / 2);
}

HudCorner hud_place(HudBoard *board, const HudPanel *panel, uint32_t width, uint32_t height) {
    if (height > board->window_height) {
        board->window_height = height;
    }
    return (HudCorner){
        offset_along(width, panel->width, panel->margin, panel->across),
        offset_along(height, panel->height, panel->margin, panel->down),
    };
}

size_t hud_read_values(void *values, size_t most) {
    const HudBoard *board = hud_board();
    if (!board) {
        return 0;
    }

    uint32_t version;
    size_t count;
    do {
        version = board->values_version;
        const HudValues *latest = &board->values[version & 1];
        count = (size_t)smaller(latest->count, HUD_MAX_VALUES);
        if (most) {
            memcpy(values, latest->items, (count < most ? count : most) * sizeof(HudValue));
        }
    } while (!is_still(&board->values_version, version));
    return count;
}
