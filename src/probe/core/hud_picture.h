// The HUD painted on the CPU, in sRGB. For one thread at a time. Zero is empty.
#pragma once

#include "wire/hud.h"

typedef struct {
    uint8_t channels[4]; // RGBA, premultiplied
} HudPixel;

typedef struct {
    HudList list;     // that it shows
    HudPixel *pixels; // of that list's panel, in rows from the top
    uint64_t *row_hashes;
} HudPicture;

typedef struct {
    uint32_t first, end;
} HudRows;

// Paints what differs from the last list, and says between which rows any pixel has changed. Most
// lists move only the line of a plot. False if memory ran out.
bool hud_picture_update(HudPicture *picture, const HudList *list, const HudBoard *board,
                        HudRows *changed);

void hud_picture_free(HudPicture *picture);
