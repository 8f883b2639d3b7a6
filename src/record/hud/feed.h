// The recorder's part of the HUD: it works out each process's figures, and lays them out for its
// probe to draw.
#pragma once

#include "hud/settings.h"
#include "record/companion.h"

typedef struct {
    HudSettings settings;
    bool starts_hidden;
} HudOptions;

// Its settings are HudOptions.
extern const Companion hud_companion;
