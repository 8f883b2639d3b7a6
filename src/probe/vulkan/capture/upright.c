#include "probe/vulkan/capture/upright.h"

#include "base/range.h"

TurnedTile turn_tile(const ImageRow *heatmap, uint32_t y, Heat heat) {
    int64_t size = heatmap->tile_size;
    int64_t bottom = heatmap->height - y * size;
    int64_t top = larger(bottom - size, 0);
    int64_t upper_rows = smaller(bottom, (top / size + 1) * size) - top;

    Heat upper = {.fragments = heat.fragments * upper_rows / larger(bottom - top, 1)};
    double share = (double)upper.fragments / (double)larger(heat.fragments, 1);
    upper.ticks = share < 1 ? (int64_t)((double)heat.ticks * share) : heat.ticks;
    return (TurnedTile){
        .y = (uint32_t)(top / size),
        .upper = upper,
        .lower = {heat.ticks - upper.ticks, heat.fragments - upper.fragments},
    };
}
