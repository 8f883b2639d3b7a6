#include "hud/plot.h"

#include "base/range.h"

#include <math.h>

enum {
    NO_LEVEL = -1
};

double plot_ceiling(const Series *series, int64_t last_column, bool is_binary) {
    double greatest = 0;
    for (int64_t column = last_column; column > last_column - PLOT_COLUMNS; column--) {
        greatest = fmax(greatest, series_at(series, column));
    }
    if (greatest <= 0 || isinf(greatest)) {
        return 1;
    }
    if (is_binary) {
        return exp2(ceil(log2(greatest)));
    }

    double power = pow(10, floor(log10(greatest)));
    double leading = greatest / power;
    return power * (leading <= 1 ? 1 : leading <= 2 ? 2 : leading <= 5 ? 5 : 10);
}

// How far below the plot's top the line is in each column. It holds its level between samples.
static void find_levels(const Plot *plot, int *levels) {
    int level = NO_LEVEL;
    for (int index = 0; index < PLOT_COLUMNS; index++) {
        int64_t column = plot->last_column - PLOT_COLUMNS + 1 + index;
        double share = series_at(plot->series, column) / plot->ceiling;
        if (!isnan(share)) {
            double inside = share < 0 ? 0 : share > 1 ? 1 : share;
            level = (int)((1 - inside) * (plot->box.height - plot->thickness) + 0.5);
        }
        levels[index] = column <= plot->series->newest ? level : NO_LEVEL;
    }
}

// The line's piece reaches up or down to the level before.
static void sketch_step(Sketch *sketch, const Plot *plot, int first, int end, const int *levels) {
    Box box = plot->box;
    int x = box.x + first * box.width / PLOT_COLUMNS;
    int width = box.x + end * box.width / PLOT_COLUMNS - x;
    int level = levels[first];
    int before = first && levels[first - 1] != NO_LEVEL ? levels[first - 1] : level;

    int below = level + plot->thickness;
    sketch_box(sketch, (Box){x, box.y + below, width, box.height - below}, shade_of(plot->ink));

    // A narrow step and its riser are one piece.
    int top = (int)smaller(level, before);
    Box riser = {x, box.y + top, plot->thickness,
                 (int)larger(level, before) + plot->thickness - top};
    if (end - first == 1) {
        riser.width = width;
    } else {
        sketch_box(sketch, (Box){x, box.y + level, width, plot->thickness}, plot->ink);
    }
    sketch_box(sketch, riser, plot->ink);
}

void sketch_plot(Sketch *sketch, const Plot *plot) {
    int levels[PLOT_COLUMNS];
    find_levels(plot, levels);
    sketch_box(sketch, plot->box, INK_WELL);

    int first = 0;
    for (int end = 1; end <= PLOT_COLUMNS; end++) {
        if (end == PLOT_COLUMNS || levels[end] != levels[first]) {
            if (levels[first] != NO_LEVEL) {
                sketch_step(sketch, plot, first, end, levels);
            }
            first = end;
        }
    }
}
