#include "analysis/queues.h"

#include "analysis/names.h"
#include "analysis/statistics.h"
#include "model/work.h"
#include "trace/segments.h"

// The delay is measured on a sample of each queue's submissions, evenly spread: in a large trace
// from a few of its segments, and in each reading at most so many.
enum {
    MOST_SEGMENTS = 8,
    MOST_STARTS = 8192,
};

typedef struct {
    Id call;
    int64_t start_ns;
} Start;

typedef struct {
    const QueueRow *row;
    int64_t submits;
    int64_t command_buffers;
    Durations delays;

    Array(Start) starts; // those of one reading
    size_t starts_seen;
    unsigned halvings;
} Queue;

static void sample_start(Queue *queue, const EventRow *event) {
    if (queue->starts_seen++ % ((size_t)1 << queue->halvings) == 0) {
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

static void measure_delays(Model *model, Queue *queue) {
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

    each_scanned (CallRow, call, model,
                  &(Scan){.ids = ids, .columns = COLUMN_BIT(CallRow, start_ns)}) {
        const Start *start = (const Start *)(uintptr_t)map_get(&first_starts, (uint64_t)call->id);
        if (start && call->start_ns != MISSING) {
            array_add(&queue->delays, start->start_ns - span_of(call->start_ns, 0).start);
        }
    }
    map_free(&first_starts);
    array_free(&queue->starts);
    queue->starts_seen = queue->halvings = 0;
}

// With an entry for each row of the `queue` table.
typedef struct {
    Queue *items;
    size_t count;
} Queues;

static Queue *find_queue(const Queues *queues, Model *model, Id id) {
    const QueueRow *row = model_find(model, QueueRow, id);
    return row ? &queues->items[row - (const QueueRow *)model_rows(model, TABLE_QUEUE).items]
               : NULL;
}

// Where an API has no submissions, each outermost event is one.
static void count_submissions(const Queues *queues, const Selection *selection) {
    each_total (total, selection_scope(selection), ~KIND_BIT(EVENT_DRAW)) {
        Queue *queue = find_queue(queues, selection->model, total->queue);
        if (queue) {
            queue->row = model_find(selection->model, QueueRow, total->queue);
            queue->command_buffers += total->kind == EVENT_COMMAND_BUFFER ? total->count : 0;
            queue->submits += total->traits & TRAIT_OUTERMOST ? total->count : 0;
        }
    }
}

static void read_delays(const Queues *queues, const Selection *selection, const Scan *scan) {
    each_scanned (EventRow, event, selection->model, scan) {
        bool wanted = is_timed_and_outermost(event) && selection_has_event(selection, event);
        Queue *queue = wanted ? find_queue(queues, selection->model, event->queue) : NULL;
        if (queue) {
            sample_start(queue, event);
        }
    }
    array_each (queue, queues) {
        if (queue->starts.count) {
            measure_delays(selection->model, queue);
        }
    }
}

static void sample_delays(const Queues *queues, const Selection *selection) {
    Scan scan =
        selection_event_scan(selection, ~KIND_BIT(EVENT_DRAW), OUTERMOST_BITS | EVENT_BIT(call));
    Segments segments = trace_segments(model_trace(selection->model), TABLE_EVENT);
    Array(const Segment *) met = {0};
    array_each (segment, &segments) {
        if (segment_meets(segment, &scan)) {
            array_add(&met, segment);
        }
    }

    size_t readings = met.count > MOST_SEGMENTS ? MOST_SEGMENTS : 1;
    for (size_t index = 0; index < readings; index++) {
        scan.segment = readings > 1 ? met.items[index * met.count / readings] : NULL;
        read_delays(queues, selection, &scan);
    }
    array_free(&met);
}

// Takes the queue's bursts out of `work`.
static int64_t busy_time_of(const Selection *selection, Id queue, Bursts *work) {
    EventScope alone = selection_scope(selection);
    alone.foreign_queues = (Map){0};
    each_row (QueueRow, other, selection->model) {
        map_put(&alone.foreign_queues, (uint64_t)other->id, other->id != queue);
    }

    Bursts own = bursts_take_queue(work, queue);
    Coverage coverage = cover_bursts(&alone, &own);
    int64_t busy = selection_time_covered(selection, &coverage);
    coverage_free(&coverage);
    map_free(&alone.foreign_queues);
    return busy;
}

static void add_queue(Table *table, const Selection *selection, Queue *queue, Bursts *work) {
    Model *model = selection->model;
    int64_t busy = busy_time_of(selection, queue->row->id, work);
    table_add(table, id_cell(queue->row->id), name_cell(model, queue->row->name),
              name_cell(model, queue->row->kind), integer_cell(queue->submits),
              optional_cell(queue->command_buffers),
              share_cell(queue->submits, (int64_t)selection->frames.count), integer_cell(busy),
              share_cell(busy, larger(selection_duration(selection), busy)),
              integer_cell(take_median(&queue->delays)));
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
    size_t count = model_rows(selection->model, TABLE_QUEUE).count;
    Queues queues = {allocate(count, sizeof(Queue)), count};
    count_submissions(&queues, selection);
    sample_delays(&queues, selection);
    EventScope scope = selection_scope(selection);
    Bursts work = list_bursts(&scope, true);

    Table *table =
        report_add_table(report, &(Table){.key = "queues", .title = "Queues", .columns = columns});
    array_each (queue, &queues) {
        if (queue->row) {
            add_queue(table, selection, queue, &work);
        }
        array_free(&queue->delays);
    }
    array_free(&work);
    free(queues.items);
}
