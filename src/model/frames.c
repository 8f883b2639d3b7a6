// Turns the frames that a probe stored into the `frame` table.
#include "model/loaded.h"
#include "model/work.h"

static int by_id(const void *left, const void *right) {
    return ORDER(((const FrameRow *)left)->id, ((const FrameRow *)right)->id);
}

static int64_t add_counts(int64_t left, int64_t right) {
    return left == MISSING || right == MISSING ? MISSING : add_clamped(left, right);
}

static void sort_by_id(FrameRow *rows, size_t count) {
    for (size_t index = 1; index < count; index++) {
        if (rows[index].id < rows[index - 1].id) {
            qsort(rows, count, sizeof *rows, by_id);
            return;
        }
    }
}

static void drop_absorbed(const Model *model, LoadedTable *frames) {
    FrameRow *rows = (FrameRow *)frames->bytes.items;
    size_t kept = 0;
    for (size_t index = 0; index < frames->count; index++) {
        if (!map_get(&model->absorbed_frames, (uint64_t)rows[index].id)) {
            rows[kept++] = rows[index];
        }
    }
    frames->count = kept;
    frames->bytes.count = kept * sizeof *rows;
}

// A probe only ever moves to a better source, so a process's last frame has its best one. The
// first frame of that source starts with the process and takes in the frames before it.
void frames_choose(Model *model, LoadedTable *frames) {
    FrameRow *rows = (FrameRow *)frames->bytes.items;
    sort_by_id(rows, frames->count);

    Map first_of_best = {0}; // a row, by process
    for (size_t index = frames->count; index-- > 0;) {
        FrameRow *frame = &rows[index];
        FrameRow *first = (FrameRow *)(uintptr_t)map_get(&first_of_best, (uint64_t)frame->process);

        if (first && first->startup == true && first->source != frame->source) {
            first->draws = add_counts(first->draws, frame->draws);
            first->disturbed = first->disturbed == true || frame->disturbed == true;
            map_put(&model->absorbed_frames, (uint64_t)frame->id, (uint64_t)first->id);
            model->last_absorbing_frame = larger(model->last_absorbing_frame, first->id);
        } else {
            map_put(&first_of_best, (uint64_t)frame->process, (uintptr_t)frame);
        }
    }
    map_free(&first_of_best);

    if (model->absorbed_frames.count) {
        drop_absorbed(model, frames);
    }
    for (size_t index = 0; index < frames->count; index++) {
        array_add(&model->frame_ids, rows[index].id);
    }
}

static int by_value(const void *left, const void *right) {
    return ORDER(*(const Id *)left, *(const Id *)right);
}

static const Id *find_id(const Model *model, Id id) {
    const Id *ids = model->frame_ids.items;
    size_t count = model->frame_ids.count;
    for (size_t near = model->recent_frame; near < count && near < model->recent_frame + 2;
         near++) {
        if (ids[near] == id) {
            return &ids[near];
        }
    }
    return count ? bsearch(&id, ids, count, sizeof id, by_value) : NULL;
}

FrameRow *frames_find(Model *model, Id id) {
    const Id *found = id ? find_id(model, id) : NULL;
    if (!found) {
        return NULL;
    }
    model->recent_frame = (size_t)(found - model->frame_ids.items);
    return (FrameRow *)model->tables[TABLE_FRAME].bytes.items + model->recent_frame;
}

Id frames_resolve(Model *model, Id stored) {
    if (!model->tables[TABLE_FRAME].loaded) {
        model_load(model, TABLE_FRAME);
    }
    return frames_find(model, stored) ? stored
                                      : (Id)map_get(&model->absorbed_frames, (uint64_t)stored);
}

Scan frames_as_stored(const Model *model, Scan scan) {
    if (scan.frames.first <= model->last_absorbing_frame) {
        scan.frames.first = 0;
    }
    return scan;
}

static Map find_nested_queues(Model *model) {
    Map nested = {0};
    each_row (QueueRow, queue, model) {
        if (model_queue_is_nested(model, queue->id)) {
            map_put(&nested, (uint64_t)queue->id, true);
        }
    }
    return nested;
}

// `work` is room to work in.
static int64_t busy_in_frame(EventScope scope, const Burst *bursts, size_t count, Coverage *work) {
    Bounds frame = {bursts->frame, bursts->frame};
    scope.frames = (FrameRuns){.items = &frame, .count = 1};
    work->spans.count = work->covered_through.count = 0;
    settle_bursts(&scope, bursts, count, work);
    return coverage_total(work);
}

void frames_measure(Model *model, LoadedTable *frames) {
    if (frames->count == 0) {
        return;
    }

    EventScope scope = {.model = model, .foreign_queues = find_nested_queues(model)};
    Bursts bursts = list_bursts(&scope, false);
    bursts_sort_by_frame(&bursts);

    Coverage work = {0};
    for (size_t first = 0, beyond = 0; first < bursts.count; first = beyond) {
        Id id = bursts.items[first].frame;
        while (beyond < bursts.count && bursts.items[beyond].frame == id) {
            beyond++;
        }

        FrameRow *frame = frames_find(model, id);
        if (frame && frame->gpu_busy_ns == MISSING) {
            frame->gpu_busy_ns = busy_in_frame(scope, bursts.items + first, beyond - first, &work);
        }
    }

    coverage_free(&work);
    array_free(&bursts);
    map_free(&scope.foreign_queues);
}
