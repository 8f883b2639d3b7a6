// The HUD's typeface, rasterised into an atlas a glyph at a time. One thread at a time.
#pragma once

#include "wire/hud.h"

// Pixels, from the pen on the baseline.
typedef struct {
    uint32_t key;
    int16_t left, top;
    uint16_t width, height;
    uint16_t u, v;
    uint16_t advance;
} Glyph;

enum {
    MAX_GLYPHS = 512
};

typedef struct {
    unsigned char *texels; // the caller's: HUD_ATLAS_SIDE squared
    uint32_t version;      // changes whenever they do
    uint32_t shelf_top, shelf_bottom, shelf_filled;
    bool is_full;

    uint32_t glyph_count;
    Glyph glyphs[2 * MAX_GLYPHS]; // a hash table
} Atlas;

// Empties the atlas, whose `texels` must be set.
void atlas_reset(Atlas *atlas);

// `size` is the height of capitals. All digits have one advance. Once the atlas is full, glyphs
// that it lacks are blank.
Glyph atlas_glyph(Atlas *atlas, uint32_t code, int size);
