#include "analysis/queues.h"

#include "analysis/names.h"
#include "analysis/statistics.h"

// The delay is measured on so many submissions of a queue at most, evenly spread.
enum {
    MOST_STARTS = 8192
};

typedef struct {
    Id call;
    int64_t start_ns;
} Start;

typedef struct {
    const QueueRow *row;
    int64_t submits;
    int64_t command_buffers;
    Spans work;
    Array(Start) starts;
    unsigned halvings;
} Queue;

static void sample_start(Queue *queue, const EventRow *event) {
    if (queue->work.count % ((size_t)1 << queue->halvings) == 0) {
        array_add(&queue->starts, (Start){event->call, span_of(event->start_ns, 0).start});
    }
    if (queue->starts.count == MOST_STARTS) {
        queue->halvings++;
        queue->starts.count /= 2;
        for (size_t index = 0; index < queue->starts.count; index++) {
            queue->starts.items[index] = queue->starts.items[index * 2];
        }
    }
}

// Where an API has no submissions, each outermost event is one.
static void add_event(Queue *queue, const Selection *selection, const EventRow *event) {
    queue->command_buffers += event->kind == EVENT_COMMAND_BUFFER;
    queue->submits += !event->parent;
    if (!event->parent && event->start_ns != MISSING) {
        sample_start(queue, event);
        array_add(&queue->work, selection_clip(selection, event));
    }
}

static int64_t median_delay(Model *model, const Queue *queue) {
    Map first_starts = {0};
    Range ids = range_of(INT64_MAX, 0);
    array_each (start, &queue->starts) {
        const Start *known =
            (const Start *)(uintptr_t)map_get(&first_starts, (uint64_t)start->call);
        if (!known || start->start_ns < known->start_ns) {
            map_put(&first_starts, (uint64_t)start->call, (uintptr_t)start);
        }
        ids = range_of(smaller(ids.first, start->call), larger(ids.last, start->call));
    }

    Durations delays = {0};
    each_scanned (CallRow, call, model,
                  &(Scan){.ids = ids, .columns = COLUMN_BIT(CallRow, start_ns)}) {
        const Start *start = (const Start *)(uintptr_t)map_get(&first_starts, (uint64_t)call->id);
        if (start && call->start_ns != MISSING) {
            array_add(&delays, start->start_ns - span_of(call->start_ns, 0).start);
        }
    }
    map_free(&first_starts);
    return take_median(&delays);
}

static void add_queue(Table *table, const Selection *selection, Queue *queue) {
    Model *model = selection->model;
    int64_t busy = queue->work.count ? busy_time(queue->work.items, queue->work.count) : MISSING;
    table_add(table, id_cell(queue->row->id), name_cell(model, queue->row->name),
              name_cell(model, queue->row->kind), integer_cell(queue->submits),
              optional_cell(queue->command_buffers),
              share_cell(queue->submits, (int64_t)selection->frames.count), integer_cell(busy),
              share_cell(busy, larger(selection_duration(selection), busy)),
              integer_cell(median_delay(model, queue)));
}

void add_queues(Report *report, const Selection *selection) {
    static const Column columns[] = {
        {"queue", "Id", UNIT_PLAIN},
        {"name", "Queue", UNIT_TEXT},
        {"kind", "Kind", UNIT_TEXT},
        {"submits", "Submits", UNIT_COUNT},
        {"command_buffers", "Command buffers", UNIT_COUNT},
        {"submits_per_frame", "Submits per frame", UNIT_REAL},
        {"busy_ns", "Busy", UNIT_DURATION},
        {"busy_share", "Share", UNIT_SHARE},
        {"median_delay_ns", "Call to start", UNIT_DURATION},
        {0},
    };
    Rows rows = model_rows(selection->model, TABLE_QUEUE);
    Queue *queues = allocate(rows.count, sizeof *queues);

    Scan scan =
        selection_event_scan(selection, ~KIND_BIT(EVENT_DRAW), OUTERMOST_BITS | EVENT_BIT(call));
    each_scanned (EventRow, event, selection->model, &scan) {
        const QueueRow *row = model_find(selection->model, QueueRow, event->queue);
        if (row && selection_has_event(selection, event)) {
            Queue *queue = &queues[row - (const QueueRow *)rows.items];
            queue->row = row;
            add_event(queue, selection, event);
        }
    }

    Table *table =
        report_add_table(report, &(Table){.key = "queues", .title = "Queues", .columns = columns});
    for (Queue *queue = queues; queue < queues + rows.count; queue++) {
        if (queue->row) {
            add_queue(table, selection, queue);
        }
        array_free(&queue->work);
        array_free(&queue->starts);
    }
    free(queues);
}
