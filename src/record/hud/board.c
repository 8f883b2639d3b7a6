#include "record/hud/board.h"

#include "base/clock.h"
#include "base/range.h"
#include "hud/palette.h"

#include <math.h>
#include <stdio.h>

void board_start(BoardWriter *writer, HudBoard *board) {
    writer->board = board;
    writer->atlas.texels = board->atlas;
    atlas_reset(&writer->atlas);
    for (HudEncoding encoding = 0; encoding < HUD_ENCODING_COUNT; encoding++) {
        board->palettes[encoding] = hud_palette(encoding);
    }
    board->list_version = ++writer->list_version;
}

void board_show(BoardWriter *writer, PanelContent content) {
    HudBoard *board = writer->board;
    content.window_height = (uint32_t)larger(writer->window_height, board->window_height);
    lay_out_panel(&board->lists[++writer->list_version & 1], &writer->atlas, &content);
    board->list_version = writer->list_version;
}

static void add_value(HudValues *values, uint32_t *count, const char *name, const char *unit,
                      double value) {
    if (isfinite(value) && *count < HUD_MAX_VALUES) {
        HudValue *item = &values->items[(*count)++];
        snprintf(item->name, sizeof item->name, "%.63s", name);
        snprintf(item->unit, sizeof item->unit, "%s", unit);
        item->value = value;
    }
}

void board_list_values(BoardWriter *writer, const Figures *figures) {
    HudBoard *board = writer->board;
    HudValues *values = &board->values[++writer->values_version & 1];
    uint32_t count = 0;
    add_value(values, &count, "fps", "", SECOND / figures->frame_ns);
    add_value(values, &count, "low_1_percent_fps", "", SECOND / figures->slow_frame_ns);
    add_value(values, &count, "frame_time", "ns", figures->frame_ns);
    add_value(values, &count, "cpu_time", "ns", figures->cpu_ns);
    add_value(values, &count, "gpu_time", "ns", figures->gpu_ns);

    for (size_t index = 0; index < figures->pass_count; index++) {
        char name[HUD_NAME_SIZE + 8];
        snprintf(name, sizeof name, "pass:%s", figures->passes[index].name);
        add_value(values, &count, name, "ns", figures->passes[index].gpu_ns);
    }
    for (size_t index = 0; index < figures->counter_count; index++) {
        const CounterFigure *counter = &figures->counters[index];
        add_value(values, &count, counter->name, counter->unit, counter->value);
    }
    values->count = count;
    board->values_version = writer->values_version;

    uint32_t height = atomic_exchange(&board->window_height, 0);
    writer->window_height = height ? height : writer->window_height;
}
