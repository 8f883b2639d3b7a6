// Closer looks at an image: one channel, another exposure, a thumbnail, one texel's values.
// One thread at a time, like the model.
#pragma once

#include "analysis/report.h"
#include "picture/picture.h"

#define CHANNEL_CHOICES "all|colour|red|green|blue|alpha"

// In the order of CHANNEL_CHOICES.
typedef enum {
    CHANNELS_ALL,
    CHANNELS_COLOUR, // opaque
    CHANNELS_RED,    // this and the rest are shown as grey
    CHANNELS_GREEN,
    CHANNELS_BLUE,
    CHANNELS_ALPHA,
} Channels;

// Zero is the image as pixels_of_image() gives it.
typedef struct {
    Channels channels;
    int stops;            // of exposure; each doubles the light
    int64_t longest_side; // a larger image is shrunk to at most this
    bool overdraw;        // a heatmap shows that in place of its ticks
} Look;

bool pixels_with_look(Model *model, const ImageRow *image, Look look, Pixels *pixels, Error *error);

// Adds the `texel` record: what is stored at one place, for each channel that the format has.
bool add_texel(Report *report, Model *model, const ImageRow *image, int64_t x, int64_t y,
               Error *error);
