#include "probe/core/pictures.h"

#include "base/hash.h"
#include "base/range.h"
#include "probe/core/intern.h"
#include "probe/core/plan.h"
#include "probe/core/stream.h"

uint32_t captures_of_frame(int64_t number) {
    return captures_of_frames(number, number);
}

uint32_t scaled_side(uint32_t side) {
    return (uint32_t)larger(1, ((int64_t)side * capture_scale_percent() + 50) / 100);
}

void publish_picture(const Picture *picture, const char *kind) {
    ImageRow row = picture->row;
    row.id = new_id();
    row.kind = intern_text(kind);
    if (picture->texels) {
        row.pixels = hash_bytes(picture->texels, picture->size);
        intern_blob(row.pixels, picture->texels, picture->size);
    }
    publish(&row);
}

static size_t count_tiles(const Heatmap *heatmap) {
    return (size_t)heatmap->columns * heatmap->rows;
}

bool heatmap_start(Heatmap *heatmap, const ImageRow *row) {
    *heatmap = (Heatmap){
        .row = *row,
        .columns = (uint32_t)((row->width + row->tile_size - 1) / row->tile_size),
        .rows = (uint32_t)((row->height + row->tile_size - 1) / row->tile_size),
    };
    heatmap->row.id = new_id();
    heatmap->row.kind = intern_text("heatmap");
    heatmap->tiles = calloc(2 * count_tiles(heatmap) + 1, sizeof(Heat));
    heatmap->share = heatmap->tiles ? heatmap->tiles + count_tiles(heatmap) : NULL;
    count_loss(LOSS_NO_MEMORY, !heatmap->tiles);
    return heatmap->tiles;
}

static void add_heat(Heat *tile, Heat heat) {
    tile->ticks = add_clamped(tile->ticks, heat.ticks);
    tile->fragments += heat.fragments;
}

static void reach(TileBox *box, uint32_t x, uint32_t y) {
    if (!box->right) {
        *box = (TileBox){.left = x, .top = y};
    }
    box->left = (uint32_t)smaller(box->left, x);
    box->top = (uint32_t)smaller(box->top, y);
    box->right = (uint32_t)larger(box->right, x + 1);
    box->bottom = (uint32_t)larger(box->bottom, y + 1);
}

void heatmap_add(Heatmap *heatmap, uint32_t x, uint32_t y, Heat heat) {
    if (heat.fragments && x < heatmap->columns && y < heatmap->rows) {
        add_heat(&heatmap->share[y * heatmap->columns + x], heat);
        reach(&heatmap->reached, x, y);
    }
}

// Those of a row, from where `head` says.
static void publish_tiles(const TilesRecord *head, const Heat *row, uint32_t end) {
    for (uint32_t x = head->x; x < end; x += TILES_PER_RECORD) {
        size_t size = (size_t)smaller(end - x, TILES_PER_RECORD) * sizeof *row;
        TilesRecord *record = stream_claim(RECORD_TILES, sizeof *head + size, false);
        if (record) {
            *record = *head;
            record->x = x;
            memcpy(record->heats, row + x, size);
            ring_publish(record);
        }
    }
}

void heatmap_end_share(Heatmap *heatmap, Id pipeline) {
    TileBox box = heatmap->reached;
    TilesRecord head = {.image = heatmap->row.id, .pipeline = pipeline, .are_shares = true};
    for (head.y = box.top; head.y < box.bottom; head.y++) {
        size_t start = (size_t)head.y * heatmap->columns;
        Heat *row = heatmap->share + start;

        for (uint32_t x = box.left; x < box.right; x++) {
            for (head.x = x; x < box.right && row[x].fragments; x++) {
                add_heat(&heatmap->tiles[start + x], row[x]);
            }
            publish_tiles(&head, row, x);
        }
        memset(row + box.left, 0, (box.right - box.left) * sizeof *row);
    }
    heatmap->reached = (TileBox){0};
}

static void publish_heatmap(const Heatmap *heatmap) {
    publish(&heatmap->row);
    for (TilesRecord head = {.image = heatmap->row.id}; head.y < heatmap->rows; head.y++) {
        publish_tiles(&head, heatmap->tiles + (size_t)head.y * heatmap->columns, heatmap->columns);
    }
}

static void turn_to_frame(FramePictures *pictures, Id frame) {
    if (pictures->frame != frame) {
        frame_pictures_finish(pictures);
        pictures->frame = frame;
    }
}

void frame_pictures_offer_target(FramePictures *pictures, const Picture *target) {
    turn_to_frame(pictures, target->row.frame);
    free((void *)pictures->last_target.texels);
    void *copy = target->texels ? malloc(target->size) : NULL;
    count_loss(LOSS_NO_MEMORY, target->texels && !copy);

    pictures->last_target = *target;
    pictures->last_target.texels = copy ? memcpy(copy, target->texels, target->size) : NULL;
}

void frame_pictures_add_heatmap(FramePictures *pictures, Heatmap *heatmap) {
    turn_to_frame(pictures, heatmap->row.frame);
    publish_heatmap(heatmap);
    if (!array_try_add(&pictures->heatmaps, *heatmap)) {
        free(heatmap->tiles);
    }
    *heatmap = (Heatmap){0};
}

// A stretch of a picture's side, where the whole side is 1.
typedef struct {
    double start;
    double end;
} Stretch;

static Stretch stretch_of(uint32_t tile, int64_t tile_size, int64_t side) {
    return (Stretch){(double)(tile * tile_size) / (double)side,
                     (double)smaller((tile + 1) * tile_size, side) / (double)side};
}

// How much of `part` lies in `other`.
static double share_in(Stretch part, Stretch other) {
    double start = part.start > other.start ? part.start : other.start;
    double end = part.end < other.end ? part.end : other.end;
    return end > start ? (end - start) / (part.end - part.start) : 0;
}

static void spread_tile(Heatmap *whole, Heat heat, Stretch across, Stretch down) {
    const ImageRow *row = &whole->row;
    uint32_t first_x = (uint32_t)(across.start * (double)row->width / (double)row->tile_size);
    uint32_t first_y = (uint32_t)(down.start * (double)row->height / (double)row->tile_size);

    for (uint32_t y = first_y;
         y < whole->rows && stretch_of(y, row->tile_size, row->height).start < down.end; y++) {
        for (uint32_t x = first_x;
             x < whole->columns && stretch_of(x, row->tile_size, row->width).start < across.end;
             x++) {
            double share = share_in(across, stretch_of(x, row->tile_size, row->width)) *
                           share_in(down, stretch_of(y, row->tile_size, row->height));
            Heat *tile = &whole->tiles[y * whole->columns + x];
            tile->ticks += (int64_t)((double)heat.ticks * share + 0.5);
            tile->fragments += (int64_t)((double)heat.fragments * share + 0.5);
        }
    }
}

static void spread(Heatmap *whole, const Heatmap *pass) {
    const ImageRow *row = &pass->row;
    if (row->width == whole->row.width && row->height == whole->row.height) {
        for (size_t index = 0; index < count_tiles(pass); index++) {
            add_heat(&whole->tiles[index], pass->tiles[index]);
        }
        return;
    }

    for (uint32_t y = 0; y < pass->rows; y++) {
        for (uint32_t x = 0; x < pass->columns; x++) {
            spread_tile(whole, pass->tiles[y * pass->columns + x],
                        stretch_of(x, row->tile_size, row->width),
                        stretch_of(y, row->tile_size, row->height));
        }
    }
}

// The frame is taken to have the size of its last pass. Passes of the same proportions show the
// same view, perhaps smaller; others, such as shadow maps, have no place on the screen.
static void publish_whole_frame(const FramePictures *pictures) {
    ImageRow row = array_last(&pictures->heatmaps)->row;
    row.event = 0;
    row.name = intern_text("whole frame");
    Heatmap whole;
    if (!heatmap_start(&whole, &row)) {
        return;
    }

    array_each (pass, &pictures->heatmaps) {
        if (shows_same_view(&pass->row, &row)) {
            spread(&whole, pass);
        }
    }
    publish_heatmap(&whole);
    free(whole.tiles);
}

void frame_pictures_finish(FramePictures *pictures) {
    if (pictures->last_target.texels || pictures->last_target.row.reason) {
        publish_picture(&pictures->last_target, "framebuffer");
    }
    if (pictures->heatmaps.count) {
        publish_whole_frame(pictures);
    }

    free((void *)pictures->last_target.texels);
    array_each (heatmap, &pictures->heatmaps) {
        free(heatmap->tiles);
    }
    array_free(&pictures->heatmaps);
    memset(pictures, 0, sizeof *pictures);
}
