// The HUD's colours, as each kind of window takes them. Safe from any thread.
#pragma once

#include "wire/hud.h"

typedef enum {
    INK_PANEL,
    INK_WELL, // behind a plot or a bar
    INK_TEXT,
    INK_FAINT,
    INK_ALERT,

    // Each of these is followed by its shade, which fills the area under a plot's line.
    INK_FRAME,
    INK_GPU = INK_FRAME + 2,
    INK_MEMORY = INK_GPU + 2,
    INK_COUNTER = INK_MEMORY + 2,
    INK_COUNT = INK_COUNTER + 2,
} Ink;

static inline Ink shade_of(Ink ink) {
    return ink + 1;
}

HudPalette hud_palette(HudEncoding encoding);
