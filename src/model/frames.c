// Turns the frames that a probe stored into the `frame` table.
#include "model/burst_stream.h"
#include "model/frame_rows.h"
#include "model/work.h"

static int by_id(const void *left, const void *right) {
    return ORDER(((const FrameRow *)left)->id, ((const FrameRow *)right)->id);
}

static int64_t add_counts(int64_t left, int64_t right) {
    return left == MISSING || right == MISSING ? MISSING : add_clamped(left, right);
}

static void drop_absorbed(const Model *model, LoadedTable *frames) {
    FrameRow *rows = (FrameRow *)frames->bytes.items;
    size_t kept = 0;
    for (size_t index = 0; index < frames->count; index++) {
        if (!map_get(&model->frames.absorbed, (uint64_t)rows[index].id)) {
            rows[kept++] = rows[index];
        }
    }
    frames->count = kept;
    frames->bytes.count = kept * sizeof *rows;
}

// A probe only ever moves to a better source, so a process's last frame has its best one. The
// first frame of that source starts with the process and takes in the frames before it.
static void absorb_worse_sources(Model *model, LoadedTable *frames) {
    FrameRow *rows = (FrameRow *)frames->bytes.items;
    Map first_of_best = {0}; // a row, by process
    for (size_t index = frames->count; index-- > 0;) {
        FrameRow *frame = &rows[index];
        FrameRow *first = (FrameRow *)(uintptr_t)map_get(&first_of_best, (uint64_t)frame->process);

        if (first && first->startup == true && first->source != frame->source) {
            first->draws = add_counts(first->draws, frame->draws);
            first->disturbed = first->disturbed == true || frame->disturbed == true;
            map_put(&model->frames.absorbed, (uint64_t)frame->id, (uint64_t)first->id);
            model->frames.last_absorbing = larger(model->frames.last_absorbing, first->id);
        } else {
            map_put(&first_of_best, (uint64_t)frame->process, (uintptr_t)frame);
        }
    }
    map_free(&first_of_best);

    if (model->frames.absorbed.count) {
        drop_absorbed(model, frames);
    }
}

void frames_load(Model *model, LoadedTable *frames) {
    FrameTraits traits = frames_read(model, frames);
    if (!traits.in_order) {
        qsort(frames->bytes.items, frames->count, sizeof(FrameRow), by_id);
    }
    if (!traits.one_source) {
        absorb_worse_sources(model, frames);
    }
    if (!traits.in_order || model->frames.absorbed.count) {
        frames_list_again(model, frames);
    }
    model->frames.apart = traits.without_gpu_time;
}

static int by_value(const void *left, const void *right) {
    return ORDER(*(const Id *)left, *(const Id *)right);
}

bool frames_search(FrameIndex *index, Id id) {
    const Id *found = id && index->ids.count
                          ? bsearch(&id, index->ids.items, index->ids.count, sizeof id, by_value)
                          : NULL;
    index->recent = found ? (size_t)(found - index->ids.items) : index->recent;
    return found;
}

Scan frames_as_stored(const Model *model, Scan scan) {
    if (scan.frames.first <= model->frames.last_absorbing) {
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
static int64_t busy_in_frame(const EventScope *all, const Burst *bursts, size_t count,
                             Coverage *work) {
    if (count == 1) {
        return burst_busy_time(bursts);
    }

    EventScope scope = *all;
    Bounds frame = {bursts->frame, bursts->frame};
    scope.frames = (FrameRuns){.items = &frame, .count = 1};
    work->spans.count = work->covered_through.count = 0;
    settle_bursts(&scope, bursts, count, work);
    return coverage_total(work);
}

// Whether the bursts, in order of frame, keep clear of earlier frames' work, which ends at
// `reached`.
static bool are_apart(const Burst *bursts, size_t count, int64_t *reached) {
    bool apart = true;
    for (size_t index = 0; index < count; index++) {
        const Burst *burst = &bursts[index];
        bool begins_frame = index == 0 || burst->frame != burst[-1].frame;
        if (burst->frame) {
            apart &= !begins_frame || burst->span.start >= *reached;
            *reached = larger(*reached, burst->span.end);
        }
    }
    return apart;
}

// Measures the frames before `beyond`, of which the stream has no more to give. Returns how many
// bursts those had.
static size_t measure_until(const EventScope *scope, const Bursts *bursts, Id beyond) {
    Coverage work = {0};
    size_t first = 0;
    for (size_t next = 0; first < bursts->count && bursts->items[first].frame < beyond;
         first = next) {
        Id id = bursts->items[first].frame;
        while (next < bursts->count && bursts->items[next].frame == id) {
            next++;
        }

        FrameRow *frame = frames_find(scope->model, id);
        if (frame && frame->gpu_busy_ns == MISSING) {
            frame->gpu_busy_ns = busy_in_frame(scope, bursts->items + first, next - first, &work);
        }
    }
    coverage_free(&work);
    return first;
}

void frames_measure(Model *model, LoadedTable *frames) {
    if (frames->count == 0) {
        return;
    }

    EventScope scope = {.model = model, .foreign_queues = find_nested_queues(model)};
    BurstStream stream = burst_stream_open(&scope, false);
    int64_t reached = INT64_MIN;
    model->frames.nested_queues = scope.foreign_queues.count;
    while (burst_stream_read(&stream)) {
        bursts_sort_by_frame(&stream.bursts);
        size_t measured = measure_until(&scope, &stream.bursts, stream.unread.frame);
        model->frames.apart &= are_apart(stream.bursts.items, measured, &reached);
        burst_stream_drop(&stream, measured);
    }
    burst_stream_close(&stream);
    map_free(&scope.foreign_queues);
}

bool frames_add_up(const EventScope *scope, int64_t *busy_ns) {
    const FrameIndex *index = &scope->model->frames;
    if (!scope->frames.count || scope->times.limited || !index->measured || !index->apart ||
        scope->foreign_queues.count != index->nested_queues) {
        return false;
    }

    *busy_ns = MISSING;
    array_each (run, &scope->frames) {
        const FrameRow *last = frames_find(scope->model, run->last);
        for (const FrameRow *frame = frames_find(scope->model, run->first); frame && frame <= last;
             frame++) {
            if (frame->gpu_busy_ns != MISSING) {
                *busy_ns = add_clamped(larger(*busy_ns, 0), frame->gpu_busy_ns);
            }
        }
    }
    return true;
}
