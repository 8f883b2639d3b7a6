// A trace's images as pixels to look at. One thread at a time, like the model.
#pragma once

#include "model/model.h"
#include "picture/texels.h"

#include <stdio.h>

// Rows of 8-bit RGBA from the top. The caller frees `rgba`.
typedef struct {
    uint32_t width;
    uint32_t height;
    unsigned char *rgba;
} Pixels;

// A captured image as it was stored. The caller frees `bytes`.
typedef struct {
    TexelFormat format;
    Bytes bytes;
} Texels;

bool texels_load(Model *model, const ImageRow *image, Texels *texels, Error *error);

// Fixed-point colour stays as it is, byte for byte. Float colour is taken to be linear, and is
// clamped and encoded as sRGB. Depth is stretched over the range that it uses, and integers are
// clamped to 255. A heatmap goes from blue through green to red, which its costliest 1% of
// shaded tiles reach, or more of them if they stand far above the rest.
bool pixels_of_image(Model *model, const ImageRow *image, Pixels *pixels, Error *error);

bool write_png(FILE *output, const Pixels *pixels);
