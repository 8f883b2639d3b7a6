#include "analysis/pictures/images.h"

#include "analysis/names.h"
#include "analysis/run.h"
#include "model/surfaces.h"
#include "wire/capture.h"

#include <math.h>

bool require_images(Model *model, Error *error) {
    const char *command = model_meta(model, "command");
    if (model_rows(model, TABLE_IMAGE).count) {
        return true;
    }

    error_set_cause(error, "%s has no images.", model_name(model));

    // A run without frames is all frame 0.
    bool is_short = model_rows(model, TABLE_FRAME).count <= FRAME_AFTER_WARM_UP;
    return suggest(error,
                   "Record with: strobo record --capture framebuffer,targets,heatmap%s -- %s",
                   is_short ? " --frames 0" : "", command ? command : "PROGRAM");
}

static double pixels_along(int64_t image_side, int64_t tile_side, int64_t place) {
    double left = (double)image_side - (double)place * (double)tile_side;
    return place >= 0 && left > 0 ? fmin(left, (double)tile_side) : NAN;
}

double overdraw_of(const ImageRow *image, const TileRow *tile) {
    return (double)tile->fragments / (pixels_along(image->width, image->tile_size, tile->x) *
                                      pixels_along(image->height, image->tile_size, tile->y));
}

static Cell tiles_along(const ImageRow *image, int64_t side) {
    return integer_cell(image->tile_size > 0 && side > 0 ? (side - 1) / image->tile_size + 1
                                                         : MISSING);
}

static void add_image(Table *table, Model *model, const ImageRow *image, int64_t number) {
    const ResourceRow *resource = model_find(model, ResourceRow, image->resource);
    table_add(table, id_cell(image->id), id_cell(image->frame), integer_cell(number),
              id_cell(image->event), name_cell(model, image->kind), name_cell(model, image->name),
              id_cell(image->resource), name_cell(model, resource ? resource->name : 0),
              optional_cell(image->layer), integer_cell(image->width), integer_cell(image->height),
              name_cell(model, image->format), name_cell(model, image->colour_space),
              optional_cell(image->tile_size), tiles_along(image, image->width),
              tiles_along(image, image->height), name_cell(model, image->reason));
}

static bool answer(const Question *question) {
    static const Column columns[] = {
        {"id", "Id", UNIT_PLAIN},
        {"frame", NULL, UNIT_PLAIN},
        {"number", "Frame", UNIT_COUNT},
        {"event", NULL, UNIT_PLAIN},
        {"kind", "Kind", UNIT_TEXT},
        {"name", "Pass", UNIT_TEXT},
        {"resource", NULL, UNIT_PLAIN},
        {"resource_name", "Image", UNIT_TEXT},
        {"layer", "Layer", UNIT_COUNT},
        {"width", "Width", UNIT_PLAIN},
        {"height", "Height", UNIT_PLAIN},
        {"format", "Format", UNIT_TEXT},
        {"colour_space", NULL, UNIT_TEXT},
        {"tile_size", "Tile", UNIT_COUNT},
        {"tiles_across", "Across", UNIT_COUNT},
        {"tiles_down", "Down", UNIT_COUNT},
        {"reason", "Unreadable because", UNIT_TEXT},
        {0},
    };
    Model *model = question->model;
    Range numbers = {0};
    Range times = {0};
    if (!argument_range(question->arguments, "frames", &numbers, question->error) ||
        !argument_times(question->arguments, &times, question->error) ||
        !require_images(model, question->error)) {
        return false;
    }

    Table *table =
        report_add_table(question->report, &(Table){.key = "images", .columns = columns});
    each_row (ImageRow, image, model) {
        const FrameRow *frame = model_find(model, FrameRow, image->frame);
        int64_t number = frame ? frame->number : MISSING;
        bool is_chosen =
            frame ? frame_is_within(frame, numbers, times) : range_holds(numbers, number);
        if (is_chosen && table_has_room(table, question->limit)) {
            add_image(table, model, image, number);
        }
    }
    add_notices(question->report, model);
    return true;
}

const View images_view = {
    .name = "images", .summary = "captured framebuffers, targets and heatmaps", .answer = answer};
