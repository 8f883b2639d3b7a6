// Captured images and heatmaps on their way into the trace, alike for every API.
#pragma once

#include "base/array.h"
#include "wire/channel.h"

// The CAPTURE_ kinds wanted of the frame with that number.
uint32_t captures_of_frame(int64_t number);

// A side at --scale: rounded to the nearest pixel, and at least 1.
uint32_t scaled_side(uint32_t side);

// Rows of texels from the top, without padding, in the row's `format`: a Vulkan format's name. With
// no texels, the row's `reason` says why.
typedef struct {
    ImageRow row;
    const void *texels;
    size_t size;
} Picture;

// Gives it an id and that kind. May wait for room, so it is for the worker.
void publish_picture(const Picture *picture, const char *kind);

// Zero is empty.
typedef struct {
    uint32_t left, top;
    uint32_t right, bottom; // just beyond it
} TileBox;

// The tiles of one pass, in rows from the top. Zero is empty.
typedef struct {
    ImageRow row;
    uint32_t columns;
    uint32_t rows;
    Heat *tiles;
    Heat *share;     // of the pipeline that is being added
    TileBox reached; // by that share
} Heatmap;

// Sizes it for the width, height and tile size in its row, and gives it an id.
bool heatmap_start(Heatmap *heatmap, const ImageRow *row);

// Adds to one pipeline's share of a tile.
void heatmap_add(Heatmap *heatmap, uint32_t x, uint32_t y, Heat heat);

// Publishes all that was added since the last call as that pipeline's.
void heatmap_end_share(Heatmap *heatmap, Id pipeline);

// What can be published only when a frame is over. Zero is empty. Its owner guards it.
typedef struct {
    Id frame;
    Picture last_target; // with texels of its own
    Array(Heatmap) heatmaps;
} FramePictures;

// Keeps a copy, to stand for the framebuffer if it turns out to be the frame's last.
void frame_pictures_offer_target(FramePictures *pictures, const Picture *target);

// Publishes a pass's heatmap and takes it over, for the whole frame's.
void frame_pictures_add_heatmap(FramePictures *pictures, Heatmap *heatmap);

// Publishes what was kept. The two above do so themselves when a later frame begins.
void frame_pictures_finish(FramePictures *pictures);
