// The part of a channel that the recorder fills for the HUD: what to draw, and the figures behind
// it.
//
// Lists and sets of values come in pairs. The recorder writes the one that is not current and then
// counts the version up, whose low bit names the current one. A reader copies the current one, and
// tries again if the version has moved meanwhile.
#pragma once

#include "base/clock.h"

#include <stdalign.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

// How often its plots move, and how often its numbers change.
#define HUD_PLOT_PERIOD (50 * MILLISECOND)
#define HUD_NUMBER_PERIOD (500 * MILLISECOND)

enum {
    HUD_ATLAS_SIDE = 512,
    HUD_MAX_QUADS = 2048, // in a layer
    HUD_COLOURS = 16,
    HUD_MAX_VALUES = 96,
};

// How a window takes its colours.
typedef enum {
    HUD_SRGB,        // encoded already
    HUD_LINEAR,      // with white at 1, as an sRGB format takes them
    HUD_SCRGB,       // linear, with 80 nits at 1
    HUD_P3,          // encoded as sRGB is
    HUD_P3_LINEAR,   // with white at 1
    HUD_2020_LINEAR, // with 80 nits at 1
    HUD_2020_PQ,
    HUD_2020_HLG,
    HUD_ENCODING_COUNT,
} HudEncoding;

// Premultiplied colours. A glyph's coverage c scales their alpha by c + bend * c * (1 - c) and the
// rest by c - bend * c * (1 - c), so that blending in linear light leaves text its weight.
typedef struct {
    float colours[HUD_COLOURS][4];
    float bend;
} HudPalette;

// Each has a shader of its own, since software drivers fill plain rectangles several times faster.
typedef enum {
    HUD_PLAIN,
    HUD_GLYPHS,
    HUD_LAYER_COUNT
} HudLayer;

// Whole pixels from the panel's top left corner. A glyph's coverage is at (u, v) in the atlas.
typedef struct {
    uint16_t x, y;
    uint16_t width, height;
    uint16_t u, v;
    uint16_t colour;
    uint16_t unused;
} HudQuad;

typedef struct {
    uint32_t width, height;
    uint32_t across, down; // its place in the window: 0 at the start, 1 in the middle, 2 at the end
    uint32_t margin;
    uint32_t atlas_version;
    uint32_t atlas_rows;                   // that are in use
    uint32_t quad_counts[HUD_LAYER_COUNT]; // 0 while the HUD is hidden
} HudPanel;

typedef struct {
    HudPanel panel;
    HudQuad quads[HUD_LAYER_COUNT][HUD_MAX_QUADS]; // back to front
} HudList;

typedef struct {
    char name[64];
    char unit[16];
    alignas(8) double value;
} HudValue;

typedef struct {
    uint32_t count;
    alignas(8) HudValue items[HUD_MAX_VALUES];
} HudValues;

typedef struct {
    _Atomic uint32_t window_height; // the probe's to raise: the tallest that it has drawn in lately
    _Atomic uint32_t list_version;  // 0 in a run without a HUD
    _Atomic uint32_t values_version;
    HudPalette palettes[HUD_ENCODING_COUNT];
    HudList lists[2];
    HudValues values[2];
    unsigned char atlas[HUD_ATLAS_SIDE * HUD_ATLAS_SIDE]; // grows by rows, and seldom starts anew
} HudBoard;

_Static_assert(sizeof(HudBoard) == 412296, "it is laid out alike for 32 and 64 bits");
