// Turns the frames that a probe stored into the `frame` table.
#include "model/cursor.h"
#include "model/loaded.h"
#include "model/spans.h"

static int by_id(const void *left, const void *right) {
    return ORDER(((const FrameRow *)left)->id, ((const FrameRow *)right)->id);
}

static int64_t add_counts(int64_t left, int64_t right) {
    return left == MISSING || right == MISSING ? MISSING : add_clamped(left, right);
}

// A probe only ever moves to a better source, so a process's last frame has its best one. The
// first frame of that source starts with the process and takes in the frames before it.
void frames_choose(Model *model, LoadedTable *frames) {
    FrameRow *rows = (FrameRow *)frames->bytes.items;
    qsort(rows, frames->count, sizeof *rows, by_id);

    Map first_of_best = {0}; // a row, by process
    for (size_t index = frames->count; index-- > 0;) {
        FrameRow *frame = &rows[index];
        FrameRow *first = (FrameRow *)(uintptr_t)map_get(&first_of_best, (uint64_t)frame->process);

        if (first && first->startup == true && first->source != frame->source) {
            first->draws = add_counts(first->draws, frame->draws);
            first->disturbed = first->disturbed == true || frame->disturbed == true;
            map_put(&model->real_frames, (uint64_t)frame->id, (uint64_t)first->id);
            model->last_absorbing_frame = larger(model->last_absorbing_frame, first->id);
        } else {
            map_put(&first_of_best, (uint64_t)frame->process, (uintptr_t)frame);
            map_put(&model->real_frames, (uint64_t)frame->id, (uint64_t)frame->id);
        }
    }
    map_free(&first_of_best);

    size_t kept = 0;
    for (size_t index = 0; index < frames->count; index++) {
        if ((Id)map_get(&model->real_frames, (uint64_t)rows[index].id) == rows[index].id) {
            rows[kept++] = rows[index];
        }
    }
    frames->count = kept;
    frames->bytes.count = kept * sizeof *rows;
}

typedef struct {
    Id frame;
    Span span;
} Work;

typedef Array(Work) WorkList;

static int by_frame(const void *left, const void *right) {
    return ORDER(((const Work *)left)->frame, ((const Work *)right)->frame);
}

// Outermost events cover all the rest, and a draw is never one of them.
static WorkList list_outermost_work(Model *model) {
    WorkList list = {0};
    Scan scan = {
        .kinds = ~KIND_BIT(EVENT_DRAW),
        .columns = COLUMN_BIT(EventRow, parent) | COLUMN_BIT(EventRow, queue) |
                   COLUMN_BIT(EventRow, frame) | COLUMN_BIT(EventRow, start_ns) |
                   COLUMN_BIT(EventRow, duration_ns),
    };

    each_scanned (EventRow, event, model, &scan) {
        if (!event->parent && event->frame && event->start_ns != MISSING &&
            !model_queue_is_nested(model, event->queue)) {
            array_add(&list, (Work){event->frame, span_of(event->start_ns, event->duration_ns)});
        }
    }
    array_sort(&list, by_frame);
    return list;
}

void frames_measure(Model *model, LoadedTable *frames) {
    if (frames->count == 0) {
        return;
    }

    WorkList work = list_outermost_work(model);
    Spans spans = {0};
    FrameRow *rows = (FrameRow *)frames->bytes.items;
    size_t next = 0;

    for (FrameRow *frame = rows; frame < rows + frames->count; frame++) {
        spans.count = 0;
        for (; next < work.count && work.items[next].frame <= frame->id; next++) {
            array_add(&spans, work.items[next].span);
        }
        if (spans.count && frame->gpu_busy_ns == MISSING) {
            frame->gpu_busy_ns = busy_time(spans.items, spans.count);
        }
    }

    array_free(&spans);
    array_free(&work);
}
