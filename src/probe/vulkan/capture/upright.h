// Turns over the heatmap of a pass whose first row is the bottom of its picture.
#pragma once

#include "probe/core/pictures.h"

// A tile that lies across two of the turned ones is split between them.
typedef struct {
    uint32_t y; // of the upper one
    Heat upper;
    Heat lower; // empty where the height is a whole number of tiles
} TurnedTile;

TurnedTile turn_tile(const ImageRow *heatmap, uint32_t y, Heat heat);
