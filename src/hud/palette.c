#include "hud/palette.h"

#include <math.h>
#include <stddef.h>

// In HDR the HUD is as bright as ITU-R BT.2408 wants graphics to be.
#define WHITE_NITS 203.0F
#define HLG_WHITE 0.2650F // the scene light that has a signal of 75%

#define PANEL_OPACITY 0.88F

_Static_assert((int)INK_COUNT <= HUD_COLOURS, "a palette holds every ink");

static const uint32_t inks[INK_COUNT] = {
    [INK_PANEL] = 0x101318,       [INK_WELL] = 0x22272F,       [INK_TEXT] = 0xFFFFFF,
    [INK_FAINT] = 0xB4BDCA,       [INK_ALERT] = 0xFF8A70,      [INK_FRAME] = 0x6FE3A1,
    [INK_GPU] = 0x6DB8FF,         [INK_FRAME + 1] = 0x28503E,  [INK_GPU + 1] = 0x284666,
    [INK_MEMORY] = 0xC9A2FF,      [INK_MEMORY + 1] = 0x4A3C66, [INK_COUNTER] = 0xFFCF66,
    [INK_COUNTER + 1] = 0x584A2A,
};

// From BT.709's primaries.
typedef float Primaries[3][3];
static const Primaries to_709 = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
static const Primaries to_p3 = {
    {0.8225F, 0.1775F, 0}, {0.0332F, 0.9668F, 0}, {0.0171F, 0.0724F, 0.9105F}};
static const Primaries to_2020 = {
    {0.6274F, 0.3293F, 0.0433F}, {0.0691F, 0.9195F, 0.0114F}, {0.0164F, 0.0880F, 0.8956F}};

static float decode_srgb(float signal) {
    return signal <= 0.04045F ? signal / 12.92F : powf((signal + 0.055F) / 1.055F, 2.4F);
}

static float encode_srgb(float light) {
    return light <= 0.0031308F ? light * 12.92F : 1.055F * powf(light, 1 / 2.4F) - 0.055F;
}

// SMPTE ST 2084, where 1 is 10,000 nits.
static float encode_pq(float light) {
    float power = powf(light, 2610.0F / 16384);
    return powf((107.0F / 128 + 2413.0F / 128 * power) / (1 + 2392.0F / 128 * power), 2523.0F / 32);
}

// ITU-R BT.2100.
static float encode_hlg(float light) {
    return light <= 1.0F / 12 ? sqrtf(3 * light)
                              : 0.17883277F * logf(12 * light - 0.28466892F) + 0.55991073F;
}

typedef struct {
    const Primaries *primaries;
    float white;
    float (*encode)(float light); // NULL for linear
} ColourSpace;

static const ColourSpace spaces[HUD_ENCODING_COUNT] = {
    [HUD_SRGB] = {&to_709, 1, encode_srgb},
    [HUD_LINEAR] = {&to_709, 1, NULL},
    [HUD_SCRGB] = {&to_709, WHITE_NITS / 80, NULL},
    [HUD_P3] = {&to_p3, 1, encode_srgb},
    [HUD_P3_LINEAR] = {&to_p3, 1, NULL},
    [HUD_2020_LINEAR] = {&to_2020, WHITE_NITS / 80, NULL},
    [HUD_2020_PQ] = {&to_2020, WHITE_NITS / 10000, encode_pq},
    [HUD_2020_HLG] = {&to_2020, HLG_WHITE, encode_hlg},
};

static float channel_of(uint32_t rgb, int channel) {
    return (float)(rgb >> (16 - 8 * channel) & 0xFF) / 255;
}

// Opacity is meant for encoded values. In linear light, the colour and alpha are those that give
// the same results over black and over white.
static void convert(const ColourSpace *space, uint32_t rgb, float opacity, float *colour) {
    float light[3];
    for (int channel = 0; channel < 3; channel++) {
        light[channel] = decode_srgb(channel_of(rgb, channel) * (space->encode ? 1 : opacity));
    }

    for (int channel = 0; channel < 3; channel++) {
        const float *mix = (*space->primaries)[channel];
        float value = (mix[0] * light[0] + mix[1] * light[1] + mix[2] * light[2]) * space->white;
        colour[channel] = space->encode ? space->encode(value) * opacity : value;
    }

    float over_white = decode_srgb(channel_of(rgb, 1) * opacity + (1 - opacity));
    colour[3] = space->encode ? opacity : 1 - (over_white - light[1]);
}

HudPalette hud_palette(HudEncoding encoding) {
    const ColourSpace *space = &spaces[encoding];
    HudPalette palette = {.bend = space->encode ? 0 : 1};
    for (Ink ink = 0; ink < INK_COUNT; ink++) {
        convert(space, inks[ink], ink == INK_PANEL ? PANEL_OPACITY : 1, palette.colours[ink]);
    }
    return palette;
}
