#include "analysis/code/shaders.h"
#include "analysis/names.h"

typedef struct {
    Mean measured;
    Mean plain;
} FrameCosts;

// Frames are compared with the others of their own surface.
static FrameCosts frame_costs(const Catalogue *catalogue) {
    FrameCosts costs = {0};
    Id surface = 0;
    each_row (FrameRow, frame, catalogue->model) {
        if (map_get(&catalogue->frames, (uint64_t)frame->id)) {
            mean_add(&costs.measured, (double)frame->gpu_busy_ns, 1);
            surface = frame->surface;
        }
    }

    each_row (FrameRow, frame, catalogue->model) {
        if (frame->surface == surface && is_steady(frame) &&
            !map_get(&catalogue->frames, (uint64_t)frame->id)) {
            mean_add(&costs.plain, (double)frame->gpu_busy_ns, 1);
        }
    }
    return costs;
}

void add_disturbance(Report *report, const Catalogue *catalogue, const Shader *shader) {
    static const Column columns[] = {
        {"frames", "Frames measured", UNIT_COUNT},
        {"frame_slowdown", "Their GPU time, times a plain frame's", UNIT_REAL},
        {"timed_waves", "Waves timed", UNIT_COUNT},
        {"waves", "Out of", UNIT_COUNT},
        {"wave_slowdown", "Their time, times another wave's", UNIT_REAL},
        {"clock_ticks", "Ticks taken off each sample", UNIT_REAL},
        {0},
    };
    Table *table = report_add_table(report, &(Table){.key = "disturbance",
                                                     .title = "Disturbance",
                                                     .columns = columns,
                                                     .shape = SHAPE_FACTS});
    if (catalogue->by_profile.count == 0 || (shader && shader->waves == MISSING)) {
        return;
    }

    Shader all = {.waves = MISSING, .timed_waves = MISSING};
    array_each (each, &catalogue->shaders) {
        add_known(&all.waves, each->waves);
        add_known(&all.timed_waves, each->timed_waves);
    }
    shader = shader ? shader : &all;

    FrameCosts costs = frame_costs(catalogue);
    Mean slowdown = {costs.measured.sum * costs.plain.weight,
                     costs.plain.sum * costs.measured.weight};
    table_add(table, optional_cell((int64_t)catalogue->frames.count), mean_cell(slowdown),
              integer_cell(shader->timed_waves), integer_cell(shader->waves),
              mean_cell(shader->slowdown), mean_cell(shader->clock_ticks));
}
