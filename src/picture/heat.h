// A heatmap's tiles as colours, from blue through green to red. The pixels are of the image's size.
// One thread at a time, like the model.
#pragma once

#include "picture/picture.h"

void paint_ticks(Model *model, const ImageRow *image, Pixels *pixels);

// Fragments for each pixel. Red is the most that any tile has, and at least 4.
void paint_overdraw(Model *model, const ImageRow *image, Pixels *pixels);
