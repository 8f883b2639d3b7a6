// Lays a preset's figures out as a draw list. One thread at a time.
#pragma once

#include "hud/font.h"
#include "hud/settings.h"

typedef struct {
    const HudSettings *settings;
    const HudPreset *preset; // NULL while the HUD is hidden
    const Figures *figures;
    const char *message; // shown even then; may be empty
    uint32_t window_height;
} PanelContent;

// Only writes to the list, which may be shared with a program.
void lay_out_panel(HudList *list, Atlas *atlas, const PanelContent *content);
