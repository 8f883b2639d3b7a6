// The captured images of a trace.
#pragma once

#include "analysis/view.h"

// Fails, with the cure, if the trace has none.
bool require_images(Model *model, Error *error);

// Fragments for each pixel. NAN for a tile that lies outside its image.
double overdraw_of(const ImageRow *image, const TileRow *tile);
