#include "model/frame_rows.h"

#include "model/errand.h"

// Rows that follow each other, and the place for their ids.
typedef struct {
    FrameRow *rows;
    Id *ids;
    size_t listed;
    FrameTraits traits;
} Listing;

static const FrameTraits traits_of_none = {true, true, true};

static void compare_neighbours(FrameTraits *traits, const FrameRow *frame) {
    traits->in_order &= frame->id >= frame[-1].id;
    traits->one_source &= frame->source == frame[-1].source;
}

static void list_until(Listing *listing, size_t count) {
    for (size_t index = listing->listed; index < count; index++) {
        const FrameRow *frame = &listing->rows[index];
        if (index) {
            compare_neighbours(&listing->traits, frame);
        }
        listing->traits.without_gpu_time &= frame->gpu_busy_ns == MISSING;
        listing->ids[index] = frame->id;
    }
    listing->listed = count;
}

FrameTraits frames_list_again(Model *model, const LoadedTable *frames) {
    array_reserve(&model->frames.ids, frames->count);
    model->frames.ids.count = frames->count;

    Listing listing = {(FrameRow *)frames->bytes.items, model->frames.ids.items, 0, traits_of_none};
    list_until(&listing, frames->count);
    return listing.traits;
}

// Some of the table's segments, which go straight to the place that the index says is theirs.
typedef struct {
    size_t first_segment;
    size_t beyond_segment;
    size_t promised; // rows
    size_t found;
    Listing listing;
} Half;

static void read_half(Model *model, void *context) {
    Half *half = context;
    Segments segments = trace_segments(model->trace, TABLE_FRAME);
    Bytes chunk = {0};

    for (size_t index = half->first_segment; index < half->beyond_segment; index++) {
        Scan scan = {.segment = &segments.items[index]};
        ScanPosition position = {0};
        for (size_t count;
             (count = trace_read_rows(model->trace, TABLE_FRAME, &scan, &position, &chunk));) {
            half->found += count;
            if (half->found <= half->promised) {
                memcpy(half->listing.rows + half->listing.listed, chunk.items, chunk.count);
                list_until(&half->listing, half->found);
            }
        }
    }
    array_free(&chunk);
}

static void plan_halves(Model *model, LoadedTable *frames, Half *early, Half *late) {
    Segments segments = trace_segments(model->trace, TABLE_FRAME);
    size_t total = trace_count_rows(model->trace, TABLE_FRAME);
    FrameRow *rows = (FrameRow *)frames->bytes.items;
    Id *ids = model->frames.ids.items;

    *early = (Half){.listing = {rows, ids, 0, traits_of_none}};
    while (early->promised < total / 2) {
        early->promised += segments.items[early->beyond_segment++].extent.rows;
    }
    *late = (Half){.first_segment = early->beyond_segment,
                   .beyond_segment = segments.count,
                   .promised = total - early->promised,
                   .listing = {rows + early->promised, ids + early->promised, 0, traits_of_none}};
}

static FrameTraits traits_of_both(const Half *early, const Half *late) {
    FrameTraits first = early->listing.traits;
    FrameTraits second = late->listing.traits;
    FrameTraits both = {.in_order = first.in_order && second.in_order,
                        .one_source = first.one_source && second.one_source,
                        .without_gpu_time = first.without_gpu_time && second.without_gpu_time};
    if (late->found) {
        compare_neighbours(&both, late->listing.rows);
    }
    return both;
}

// False if the table is too small for that, or not as the index says.
static bool read_in_halves(Model *model, LoadedTable *frames, FrameTraits *traits) {
    size_t total = trace_count_rows(model->trace, TABLE_FRAME);
    array_expect(&frames->bytes, total * sizeof(FrameRow));
    array_expect(&model->frames.ids, total);
    if (!total || frames->bytes.capacity / sizeof(FrameRow) < total ||
        model->frames.ids.capacity < total) {
        return false;
    }

    Half early;
    Half late;
    plan_halves(model, frames, &early, &late);
    Errand *errand = errand_start(model, total, read_half, &late);
    if (!errand) {
        return false;
    }
    read_half(model, &early);
    if (!errand_finish(errand) || early.found != early.promised || late.found != late.promised) {
        return false;
    }

    frames->count = model->frames.ids.count = total;
    frames->bytes.count = total * sizeof(FrameRow);
    *traits = traits_of_both(&early, &late);
    return true;
}

FrameTraits frames_read(Model *model, LoadedTable *frames) {
    FrameTraits traits;
    if (read_in_halves(model, frames, &traits)) {
        return traits;
    }

    model_load_as_stored(model, TABLE_FRAME);
    return frames_list_again(model, frames);
}
