// One heatmap: its costliest tiles, and the pipelines that cost most in all of it or in one tile.
#include "analysis/names.h"
#include "analysis/pictures/images.h"
#include "analysis/tally.h"
#include "model/cursor.h"
#include "wire/capture.h"

#include <math.h>

// Without --image, the first whole frame.
static const ImageRow *choose_heatmap(const Question *question) {
    int64_t wanted = 0;
    if (!argument_count(question->arguments, "image", &wanted, question->error) ||
        !require_images(question->model, question->error)) {
        return NULL;
    }

    each_row (ImageRow, image, question->model) {
        if (image->tile_size > 0 && (wanted ? image->id == wanted : !image->event)) {
            return image;
        }
    }
    error_set_cause(question->error, "%s has no such heatmap.", model_name(question->model));
    error_set_cure(question->error, "The images view lists those that --capture heatmap took.");
    return NULL;
}

static int by_ticks(const void *left, const void *right) {
    const TileRow *one = left;
    const TileRow *other = right;
    if (one->ticks != other->ticks) {
        return ORDER(other->ticks, one->ticks);
    }
    return one->y != other->y ? ORDER(one->y, other->y) : ORDER(one->x, other->x);
}

static bool is_pass_of(const ImageRow *image, Id frame) {
    return image && image->event && image->frame == frame;
}

static void add_tiles(const Question *question, const ImageRow *image) {
    static const Column columns[] = {
        {"x", "X", UNIT_PLAIN},
        {"y", "Y", UNIT_PLAIN},
        {"ticks", "Ticks", UNIT_COUNT},
        {"share", "Share", UNIT_SHARE},
        {"fragments", "Fragments", UNIT_COUNT},
        {"overdraw", "Per pixel", UNIT_REAL},
        {"frame_share", "Of the frame", UNIT_SHARE},
        {0},
    };
    Array(TileRow) tiles = {0};
    int64_t total = 0;
    int64_t frame_total = 0; // only for a pass's heatmap
    each_scanned (TileRow, tile, question->model, NULL) {
        if (tile->image == image->id) {
            array_add(&tiles, *tile);
            total = add_clamped(total, tile->ticks);
        }
        if (image->event &&
            is_pass_of(model_find(question->model, ImageRow, tile->image), image->frame)) {
            frame_total = add_clamped(frame_total, tile->ticks);
        }
    }
    array_sort(&tiles, by_ticks);

    Table *table = report_add_table(
        question->report, &(Table){.key = "tiles", .title = "Costliest tiles", .columns = columns});
    tiles.count = table_limit(table, tiles.count, question->limit);
    array_each (tile, &tiles) {
        table_add(table, integer_cell(tile->x), integer_cell(tile->y), integer_cell(tile->ticks),
                  share_cell(tile->ticks, total), integer_cell(tile->fragments),
                  real_cell(overdraw_of(image, tile)), share_cell(tile->ticks, frame_total));
    }
    array_free(&tiles);
}

// How much of a pass's tile lies in one of the shown heatmap's, along one side.
static double overlap(int64_t part, int64_t part_side, int64_t shown, int64_t shown_side,
                      int64_t tile_size) {
    if (shown == MISSING) {
        return 1;
    }
    double scale = (double)part_side / (double)shown_side;
    double end = fmin((double)part + 1, (double)part_side / (double)tile_size);
    return fmax(0, fmin(end, ((double)shown + 1) * scale) -
                       fmax((double)part, (double)shown * scale)) /
           (end - (double)part);
}

static bool is_part_of(const ImageRow *pass, const ImageRow *image) {
    return pass && pass->tile_size > 0 &&
           (pass == image ||
            (!image->event && pass->frame == image->frame && shows_same_view(pass, image)));
}

static void add_pipelines(const Question *question, const ImageRow *image, int64_t x, int64_t y) {
    static const Column columns[] = {
        {"id", NULL, UNIT_PLAIN},       {"name", "Pipeline", UNIT_TEXT},
        {"hash", "Hash", UNIT_TEXT},    {"ticks", "Ticks", UNIT_COUNT},
        {"share", "Share", UNIT_SHARE}, {0},
    };
    Model *model = question->model;
    Tally tally = {0};
    int64_t total = 0;

    each_scanned (TileShareRow, share, model, NULL) {
        const ImageRow *pass = model_find(model, ImageRow, share->image);
        double part = !is_part_of(pass, image)
                          ? 0
                          : overlap(share->x, pass->width, x, image->width, pass->tile_size) *
                                overlap(share->y, pass->height, y, image->height, pass->tile_size);
        if (part > 0 && part <= 1 && share->ticks > 0) {
            int64_t ticks = (int64_t)fmin((double)share->ticks * part + 0.5, 9e18);
            tally_add(&tally, share->pipeline, 0, ticks);
            total = add_clamped(total, ticks);
        }
    }
    tally_rank(&tally);

    Table *table = report_add_table(
        question->report,
        &(Table){.key = "pipelines", .title = "Costliest pipelines", .columns = columns});
    tally.groups.count = table_limit(table, tally.groups.count, question->limit);
    array_each (group, &tally.groups) {
        const PipelineRow *pipeline = model_find(model, PipelineRow, group->first);
        table_add(table, id_cell(group->first), name_cell(model, pipeline ? pipeline->name : 0),
                  hash_cell(question->report, pipeline ? pipeline->hash : 0),
                  integer_cell(group->total_ns), share_cell(group->total_ns, total));
    }
    tally_free(&tally);
}

static bool answer(const Question *question) {
    int64_t x = MISSING;
    int64_t y = MISSING;
    const ImageRow *image = choose_heatmap(question);
    if (!image || !argument_count(question->arguments, "x", &x, question->error) ||
        !argument_count(question->arguments, "y", &y, question->error)) {
        return false;
    }

    add_pipelines(question, image, x, y);
    if (x == MISSING && y == MISSING) {
        add_tiles(question, image);
    }
    report_note(question->report, "Ticks are summed fragment shader time, in no fixed unit. "
                                  "Compare them only within one trace.");
    return true;
}

const View tiles_view = {
    .name = "tiles",
    .summary = "a heatmap's costliest tiles and pipelines",
    .options =
        (const Option[]){
            {.name = "image",
             .value = "ID",
             .help = "the heatmap; by default the first whole frame"},
            {.name = "x", .value = "N", .help = "only the pipelines in this column of tiles"},
            {.name = "y", .value = "N", .help = "only the pipelines in this row of tiles"},
            {0},
        },
    .answer = answer,
};
