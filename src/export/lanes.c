#include "export/lanes.h"

#include "base/hash.h"

#include <inttypes.h>

enum {
    BATCH_SIZE = 1 << 15, // rows that are sorted together
    OPEN_LANES = 64,      // for each kind of slice on a thread or queue
};

typedef union {
    FrameRow frame;
    CallRow call;
    ZoneRow zone;
    EventRow event;
} SlicedRow;

typedef struct {
    int64_t start;
    int64_t duration;
    SlicedRow row;
} Pending;

typedef struct {
    Lane lane;
    int64_t end;
} OpenLane;

typedef struct {
    OpenLane lanes[OPEN_LANES];
    size_t made;
} Bundle;

typedef struct {
    Model *model;
    const LaneWriter *writer;
    Text submit;
    Arena arena;
    Map bundles;
    uint64_t lane_count;
    Array(Pending) batch;
} Packer;

bool is_sliced(TableId table) {
    return table == TABLE_FRAME || table == TABLE_CALL || table == TABLE_ZONE ||
           table == TABLE_EVENT;
}

static Lane lane_of_thread(Model *model, Id id, const char *name) {
    const ThreadRow *thread = model_find(model, ThreadRow, id);
    return (Lane){.process = thread ? thread->process : 0, .thread = thread ? id : 0, .name = name};
}

static Lane lane_of_event(Model *model, const EventRow *event) {
    const QueueRow *queue = model_find(model, QueueRow, event->queue);
    const DeviceRow *device = queue ? model_find(model, DeviceRow, queue->device) : NULL;
    return (Lane){.process = device ? device->process : 0,
                  .queue = queue ? queue->id : 0,
                  .name = event_kind_name(event->kind)};
}

// Fills in the slice's name and flow, and returns the sort of lane that it goes in.
static Lane describe(Packer *packer, Slice *slice, char frame_name[static 32]) {
    const SlicedRow *row = slice->row;
    Model *model = packer->model;
    switch (slice->table) {
    case TABLE_FRAME:
        snprintf(frame_name, 32, "frame %" PRId64, row->frame.number);
        slice->name = frame_name;
        return (Lane){.process = row->frame.process, .name = "frames"};
    case TABLE_CALL:
        slice->name = model_text(model, row->call.name);
        slice->flow = row->call.kind == packer->submit ? row->call.id : 0;
        return lane_of_thread(model, row->call.thread, "calls");
    case TABLE_ZONE:
        slice->name = model_text(model, row->zone.name);
        return lane_of_thread(model, row->zone.thread, "zones");
    default:
        slice->name = model_text(model, row->event.name);
        slice->flow = row->event.parent ? 0 : row->event.call;
        return lane_of_event(model, &row->event);
    }
}

static Bundle *find_bundle(Packer *packer, const Lane *sort) {
    const int64_t place[] = {sort->process, sort->thread, sort->queue};
    uint64_t key = hash_add((uintptr_t)sort->name, place, sizeof place);
    if (!map_get(&packer->bundles, key)) {
        map_put(&packer->bundles, key, (uintptr_t)arena_new(&packer->arena, Bundle, 1));
    }
    return (Bundle *)(uintptr_t)map_get(&packer->bundles, key);
}

// The first lane that is free by then, or else a new one, for which the oldest may be closed.
static OpenLane *find_lane(Packer *packer, const Lane *sort, int64_t start) {
    Bundle *bundle = find_bundle(packer, sort);
    for (size_t index = 0; index < bundle->made && index < OPEN_LANES; index++) {
        if (bundle->lanes[index].end <= start) {
            return &bundle->lanes[index];
        }
    }

    OpenLane *open = &bundle->lanes[bundle->made++ % OPEN_LANES];
    open->lane = *sort;
    open->lane.number = ++packer->lane_count;
    packer->writer->add_lane(packer->writer->context, &open->lane);
    return open;
}

static void place(Packer *packer, TableId table, const Pending *pending) {
    char frame_name[32];
    Slice slice = {table, &pending->row, .start_ns = larger(pending->start, 0),
                   .duration_ns = pending->duration};
    Lane sort = describe(packer, &slice, frame_name);
    slice.name = slice.name ? slice.name : sort.name;

    if (pending->start != MISSING && pending->duration >= 0) {
        OpenLane *open = find_lane(packer, &sort, slice.start_ns);
        open->end = add_clamped(slice.start_ns, slice.duration_ns);
        slice.lane = &open->lane;
    }
    packer->writer->add_slice(packer->writer->context, &slice);
}

static int outermost_first(const void *first, const void *second) {
    const Pending *left = first;
    const Pending *right = second;
    return left->start != right->start ? ORDER(left->start, right->start)
                                       : ORDER(right->duration, left->duration);
}

static void place_batch(Packer *packer, TableId table) {
    array_sort(&packer->batch, outermost_first);
    array_each (pending, &packer->batch) {
        place(packer, table, pending);
    }
    packer->batch.count = 0;
}

static void place_table(Packer *packer, Export *export, TableId table) {
    KeyColumns keys = schema_keys(table);
    each_exported(row, export, table) {
        Pending pending = {.start = row_get(row, keys.start),
                           .duration = row_get(row, keys.duration)};
        memcpy(&pending.row, row, row_size(table));
        array_add(&packer->batch, pending);
        if (packer->batch.count == BATCH_SIZE) {
            place_batch(packer, table);
        }
    }
    place_batch(packer, table);
}

void write_lanes(Export *export, const LaneWriter *writer) {
    Packer packer = {export->model, writer, .submit = model_find_text(export->model, "submit")};
    for (TableId table = 0; table < TABLE_COUNT; table++) {
        if (is_sliced(table)) {
            place_table(&packer, export, table);
        }
    }
    arena_free(&packer.arena);
    map_free(&packer.bundles);
    array_free(&packer.batch);
}

static int64_t number_or_id(int64_t number, Id id) {
    return number > 0 && number <= INT32_MAX ? number : id & INT32_MAX;
}

int64_t pid_of(Model *model, Id process) {
    const ProcessRow *row = model_find(model, ProcessRow, process);
    return number_or_id(row ? row->pid : 0, process);
}

int64_t tid_of(const ThreadRow *thread) {
    return number_or_id(thread->tid, thread->id);
}

const char *queue_title(Arena *arena, Model *model, Id queue) {
    const QueueRow *row = model_find(model, QueueRow, queue);
    const DeviceRow *device = model_find(model, DeviceRow, row->device);
    const char *name = model_text(model, row->name ? row->name : row->kind);
    return arena_format(arena, "%s: %s",
                        device && device->name ? model_text(model, device->name) : "GPU",
                        name ? name : "queue");
}

const char *counter_title(Arena *arena, Model *model, const CounterRow *counter) {
    const char *name = model_text(model, counter->name);
    const char *gpu = model_text(model, counter->gpu);
    return name && gpu ? arena_format(arena, "%s: %s", gpu, name) : name;
}
