#include "picture/heat.h"

#include "analysis/pictures/images.h"
#include "analysis/statistics.h"
#include "model/cursor.h"

#include <math.h>

// Each further layer then has a colour of its own: blue, green, yellow and red.
#define LEAST_RED_OVERDRAW 4.0

typedef Array(TileRow) Tiles;

// A larger tile covers no more, and its corners could overflow.
static int64_t side_of_tiles(const ImageRow *image) {
    return smaller(image->tile_size, larger(image->width, image->height));
}

// Those that lie in the image.
static Tiles tiles_of(Model *model, const ImageRow *image) {
    Range across = range_of(0, (image->width - 1) / side_of_tiles(image));
    Range down = range_of(0, (image->height - 1) / side_of_tiles(image));

    Tiles tiles = {0};
    each_scanned (TileRow, tile, model, NULL) {
        if (tile->image == image->id && range_holds(across, tile->x) &&
            range_holds(down, tile->y)) {
            array_add(&tiles, *tile);
        }
    }
    return tiles;
}

static void paint_tile(Pixels *pixels, const TileRow *tile, int64_t side, double heat) {
    static const double stops[][3] = {
        {0.05, 0.05, 0.35}, {0, 0.55, 0.85}, {0.2, 0.8, 0.3}, {1, 0.85, 0.1}, {0.95, 0.1, 0.05}};
    const int last = COUNT_OF(stops) - 1;
    double place = fmin(fmax(heat, 0), 1) * last;
    size_t stop = (size_t)fmin(place, last - 1);
    unsigned char colour[4] = {0, 0, 0, 255};
    for (int channel = 0; channel < 3; channel++) {
        double from = stops[stop][channel];
        double shade = from + (stops[stop + 1][channel] - from) * (place - (double)stop);
        colour[channel] = (unsigned char)(shade * 255 + 0.5);
    }

    for (int64_t y = tile->y * side; y < smaller((tile->y + 1) * side, pixels->height); y++) {
        for (int64_t x = tile->x * side; x < smaller((tile->x + 1) * side, pixels->width); x++) {
            memcpy(pixels->rgba + (y * pixels->width + x) * 4, colour, sizeof colour);
        }
    }
}

// A few tiles in which the shader was preempted must not make all the others look cold.
static double ticks_for_red(const Tiles *tiles) {
    Durations ticks = {0};
    array_each (tile, tiles) {
        if (tile->ticks > 0) {
            array_add(&ticks, tile->ticks);
        }
    }

    durations_sort(&ticks);
    double red = fmin((double)percentile(&ticks, 0.99), 4 * (double)percentile(&ticks, 0.9));
    array_free(&ticks);
    return fmax(red, 1);
}

void paint_ticks(Model *model, const ImageRow *image, Pixels *pixels) {
    Tiles tiles = tiles_of(model, image);
    double red = ticks_for_red(&tiles);
    array_each (tile, &tiles) {
        paint_tile(pixels, tile, side_of_tiles(image), (double)tile->ticks / red);
    }
    array_free(&tiles);
}

void paint_overdraw(Model *model, const ImageRow *image, Pixels *pixels) {
    Tiles tiles = tiles_of(model, image);
    double red = LEAST_RED_OVERDRAW;
    array_each (tile, &tiles) {
        red = fmax(red, overdraw_of(image, tile));
    }

    array_each (tile, &tiles) {
        paint_tile(pixels, tile, side_of_tiles(image), overdraw_of(image, tile) / red);
    }
    array_free(&tiles);
}
