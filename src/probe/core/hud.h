// Reads what the recorder has laid out for the HUD. Safe from any thread.
#pragma once

#include "wire/hud.h"

#include <stddef.h>

// Pixels from the panel's top left corner, and texels from the atlas's. Three make a triangle.
typedef struct {
    uint16_t x, y;
    uint16_t u; // plus HUD_ATLAS_SIDE times the colour
    uint16_t v; // below the atlas for a plain quad, which is covered whole
} HudVertex;

enum {
    HUD_QUAD_VERTICES = 6,
    HUD_MAX_VERTICES = HUD_LAYER_COUNT * HUD_MAX_QUADS * HUD_QUAD_VERTICES
};

// NULL in a run without a HUD.
HudBoard *hud_board(void);

// Changes with each new list. It is 0 if there is nothing to draw, as when the recorder has gone
// and its figures would be stale.
uint32_t hud_shown_version(void);

// Copies the current list, into room for HUD_MAX_VERTICES, and returns its version.
uint32_t hud_read_list(HudBoard *board, HudPanel *panel, HudVertex *vertices);

// The same as quads.
uint32_t hud_copy_list(const HudBoard *board, HudList *copy);

// Where hud_read_list() puts a layer. Those before HUD_LAYER_COUNT are all the vertices.
static inline uint32_t hud_vertices_before(const HudPanel *panel, HudLayer layer) {
    uint32_t quads = 0;
    for (HudLayer earlier = 0; earlier < layer; earlier++) {
        quads += panel->quad_counts[earlier];
    }
    return quads * HUD_QUAD_VERTICES;
}

// From a window's top left corner.
typedef struct {
    int32_t x, y;
} HudCorner;

// Where the panel goes in a window. The recorder is told the height, to choose a scale by.
HudCorner hud_place(HudBoard *board, const HudPanel *panel, uint32_t width, uint32_t height);

// Copies up to `most` of the latest HudValues, and returns how many there are.
size_t hud_read_values(void *values, size_t most);
