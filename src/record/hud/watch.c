#include "record/hud/watch.h"

#include "base/clock.h"

#include <math.h>

// How long a frame or a GPU's result is waited for, before the time is taken to have been idle.
#define PATIENCE (2 * SECOND)

// Another queue's results may be this much later than the latest.
#define QUEUE_SKEW (20 * MILLISECOND)

void watch_start(Watch *watch, const Recording *recording, int64_t history_ns, int64_t now_ns) {
    Figures *figures = &watch->figures;
    figures->frame_ns = figures->slow_frame_ns = figures->cpu_ns = figures->gpu_ns = NAN;
    figures->gpu_percent = figures->memory_bytes = figures->budget_bytes = NAN;

    watch->recording = recording;
    watch->column_ns = history_ns / PLOT_COLUMNS;
    watch->summarised_ns = watch->load.settled_ns = now_ns;
}

static bool is_ranked(const EventRow *event) {
    return event->kind == EVENT_PASS || event->kind == EVENT_DISPATCH ||
           event->kind == EVENT_TRACE_RAYS || event->kind == EVENT_BUILD;
}

bool row_concerns_hud(TableId table, const void *row, Id *process) {
    const EventRow *event = row;
    if (table == TABLE_COUNTER) {
        *process = ((const CounterRow *)row)->process;
        return true;
    }

    // In each of these tables the id comes first, and its high bits tell the process.
    *process = (row_get(row, 0) & -(INT64_C(1) << LOCAL_ID_BITS)) + OWN_PROCESS;
    return table == TABLE_EVENT ? !event->parent || is_ranked(event)
                                : table == TABLE_CALL || table == TABLE_FRAME ||
                                      table == TABLE_DEVICE || table == TABLE_QUEUE;
}

static void watch_event(Watch *watch, const EventRow *event) {
    for (size_t index = 0; index < watch->inner_queue_count; index++) {
        if (watch->inner_queues[index] == event->queue) {
            return;
        }
    }

    if (!event->parent) {
        load_add_work(&watch->load, event);
    }
    if (is_ranked(event)) {
        podium_add(&watch->podium, event);
    }
}

static void watch_call(Watch *watch, const CallRow *call) {
    const char *kind = recording_text(watch->recording, call->kind);
    if (call->thread == watch->pace.latest.thread && kind && strcmp(kind, "submit") != 0 &&
        strcmp(kind, "compile") != 0) {
        load_add_blocking_call(&watch->load, call);
    }
}

static void watch_device(Watch *watch, const DeviceRow *device) {
    if (device->parent) {
        watch->inner_device = device->id;
    }
}

static void watch_queue(Watch *watch, const QueueRow *queue) {
    if (queue->device == watch->inner_device && watch->inner_queue_count < MAX_INNER_QUEUES) {
        watch->inner_queues[watch->inner_queue_count++] = queue->id;
    }
}

void watch_row(Watch *watch, TableId table, const void *row) {
    switch (table) {
    case TABLE_EVENT:
        return watch_event(watch, row);
    case TABLE_CALL:
        return watch_call(watch, row);
    case TABLE_FRAME:
        return pace_add(&watch->pace, row, watch->column_ns, &watch->figures);
    case TABLE_COUNTER:
        return gauges_add(&watch->gauges, row, watch->recording, watch->column_ns, &watch->figures);
    case TABLE_DEVICE:
        return watch_device(watch, row);
    case TABLE_QUEUE:
        return watch_queue(watch, row);
    default:
        return;
    }
}

// The first numbers do not wait for the period, and a slow program's wait for its next frame.
static bool summary_is_due(const Watch *watch, int64_t now_ns) {
    int64_t waited = now_ns - watch->summarised_ns;
    return watch->pace.count ? waited >= HUD_NUMBER_PERIOD || isnan(watch->figures.frame_ns)
                             : waited >= PATIENCE;
}

bool watch_update(Watch *watch, int64_t now_ns) {
    Figures *figures = &watch->figures;
    int64_t known_ns = smaller(watch->load.gpu_end_ns, pace_end(&watch->pace)) - QUEUE_SKEW;
    load_settle(&watch->load, larger(smaller(known_ns, now_ns), now_ns - PATIENCE),
                watch->column_ns, figures);
    figures->last_column = figures->frame_times.newest;
    gauges_hold(&watch->gauges, figures);
    if (!summary_is_due(watch, now_ns)) {
        return false;
    }

    // What came before the first frame says nothing of a frame's load.
    if (pace_has_first_frame(&watch->pace)) {
        load_restart(&watch->load);
    }

    watch->summarised_ns = now_ns;
    pace_summarise(&watch->pace, watch->column_ns, figures);
    load_summarise(&watch->load, figures);
    podium_summarise(&watch->podium, watch->recording, figures);
    gauges_summarise(&watch->gauges, figures);
    return true;
}

void watch_free(Watch *watch) {
    load_free(&watch->load);
}
