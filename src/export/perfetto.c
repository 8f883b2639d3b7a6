// Perfetto's protobuf, as track events. A process holds its frames, counters, threads and queues,
// and those hold lanes. Perfetto draws lanes of one name under one parent as a single track.
#include "base/hash.h"
#include "export/lanes.h"
#include "export/protobuf.h"

// Field numbers, from protos/perfetto/trace in Perfetto's source.
// clang-format off
enum { TRACE_PACKET = 1 };
enum { PACKET_TIMESTAMP = 8, PACKET_SEQUENCE = 10, PACKET_EVENT = 11, PACKET_TRACK = 60 };
enum { TRACK_UUID = 1, TRACK_NAME = 2, TRACK_PROCESS = 3, TRACK_THREAD = 4, TRACK_PARENT = 5,
       TRACK_COUNTER = 8 };
enum { PROCESS_PID = 1, PROCESS_NAME = 6 };
enum { THREAD_PID = 1, THREAD_TID = 2, THREAD_NAME = 5 };
enum { COUNTER_UNIT_NAME = 6 };
enum { EVENT_ANNOTATION = 4, EVENT_TYPE = 9, EVENT_TRACK = 11, EVENT_NAME = 23, EVENT_VALUE = 44,
       EVENT_FLOW = 47 };
enum { ANNOTATION_INTEGER = 4, ANNOTATION_TEXT = 6, ANNOTATION_NAME = 10 };
// clang-format on

typedef enum {
    TYPE_BEGIN = 1,
    TYPE_END = 2,
    TYPE_COUNTER = 4
} EventType;

// The tracks of processes, threads and queues have those rows' ids, which are below these.
#define FIRST_LANE (INT64_C(1) << 53)
#define FIRST_COUNTER (INT64_C(1) << 54)

typedef struct {
    Model *model;
    FILE *output;
    Bytes packet;
    size_t opened_packet;
    size_t opened_content;
    Map counters; // their tracks
} Perfetto;

static Bytes *begin_packet(Perfetto *perfetto, int content, int64_t time_ns) {
    Bytes *packet = &perfetto->packet;
    packet->count = 0;
    perfetto->opened_packet = open_message(packet, TRACE_PACKET);
    put_integer(packet, PACKET_SEQUENCE, 1);
    if (time_ns != MISSING) {
        put_integer(packet, PACKET_TIMESTAMP, time_ns);
    }
    perfetto->opened_content = open_message(packet, content);
    return packet;
}

static void end_packet(Perfetto *perfetto) {
    close_message(&perfetto->packet, perfetto->opened_content);
    close_message(&perfetto->packet, perfetto->opened_packet);
    fwrite(perfetto->packet.items, 1, perfetto->packet.count, perfetto->output);
}

static Bytes *begin_track(Perfetto *perfetto, int64_t uuid, Id parent, const char *name) {
    Bytes *track = begin_packet(perfetto, PACKET_TRACK, MISSING);
    put_integer(track, TRACK_UUID, uuid);
    put_text(track, TRACK_NAME, name);
    if (parent) {
        put_integer(track, TRACK_PARENT, parent);
    }
    return track;
}

static Bytes *begin_event(Perfetto *perfetto, EventType type, int64_t track, int64_t time_ns) {
    Bytes *event = begin_packet(perfetto, PACKET_EVENT, time_ns);
    put_integer(event, EVENT_TYPE, type);
    put_integer(event, EVENT_TRACK, track);
    return event;
}

static Id track_of_process(Perfetto *perfetto, Id process) {
    return model_find(perfetto->model, ProcessRow, process) ? process : 0;
}

static void write_process(Perfetto *perfetto, const ProcessRow *process) {
    Bytes *track = begin_track(perfetto, process->id, 0, NULL);
    size_t opened = open_message(track, TRACK_PROCESS);
    put_integer(track, PROCESS_PID, pid_of(perfetto->model, process->id));
    put_text(track, PROCESS_NAME, model_text(perfetto->model, process->name));
    close_message(track, opened);
    end_packet(perfetto);
}

static void write_thread(Perfetto *perfetto, const ThreadRow *thread) {
    Bytes *track = begin_track(perfetto, thread->id, 0, NULL);
    size_t opened = open_message(track, TRACK_THREAD);
    put_integer(track, THREAD_PID, pid_of(perfetto->model, thread->process));
    put_integer(track, THREAD_TID, tid_of(thread));
    put_text(track, THREAD_NAME, model_text(perfetto->model, thread->name));
    close_message(track, opened);
    end_packet(perfetto);
}

static void write_queue(Perfetto *perfetto, const QueueRow *queue) {
    Arena arena = {0};
    const DeviceRow *device = model_find(perfetto->model, DeviceRow, queue->device);
    if (queue->id) {
        begin_track(perfetto, queue->id, device ? track_of_process(perfetto, device->process) : 0,
                    queue_title(&arena, perfetto->model, queue->id));
        end_packet(perfetto);
    }
    arena_free(&arena);
}

static void add_lane(void *context, const Lane *lane) {
    Id owner = lane->queue ? lane->queue : lane->thread;
    begin_track(context, FIRST_LANE + (int64_t)lane->number,
                owner ? owner : track_of_process(context, lane->process), lane->name);
    end_packet(context);
}

// All but what the slice itself shows, and the zeros of flags and counts.
static bool is_worth_noting(const ColumnSchema *column, Cell cell) {
    bool shown = column->type == COLUMN_TIME || column->type == COLUMN_EVENT_KIND ||
                 strcmp(column->name, "name") == 0 || strcmp(column->name, "duration_ns") == 0;
    return !shown && (cell.type == CELL_TEXT || (cell.type == CELL_INTEGER && cell.integer));
}

static void put_annotations(Bytes *event, const Model *model, const Slice *slice) {
    const TableSchema *schema = &table_schemas[slice->table];
    RowCells values;
    read_cells(&values, model, slice->table, slice->row);

    for (int index = 0; index < schema->column_count; index++) {
        Cell cell = values.cells[index];
        if (!is_worth_noting(&schema->columns[index], cell)) {
            continue;
        }

        size_t opened = open_message(event, EVENT_ANNOTATION);
        put_text(event, ANNOTATION_NAME, schema->columns[index].name);
        if (cell.type == CELL_TEXT) {
            put_text(event, ANNOTATION_TEXT, cell.text);
        } else {
            put_integer(event, ANNOTATION_INTEGER, cell.integer);
        }
        close_message(event, opened);
    }
}

static void add_slice(void *context, const Slice *slice) {
    Perfetto *perfetto = context;
    if (!slice->lane) {
        return;
    }

    int64_t track = FIRST_LANE + (int64_t)slice->lane->number;
    Bytes *event = begin_event(perfetto, TYPE_BEGIN, track, slice->start_ns);
    put_text(event, EVENT_NAME, slice->name);
    put_annotations(event, perfetto->model, slice);
    if (slice->flow) {
        put_fixed64(event, EVENT_FLOW, (uint64_t)slice->flow);
    }
    end_packet(perfetto);

    begin_event(perfetto, TYPE_END, track, add_clamped(slice->start_ns, slice->duration_ns));
    end_packet(perfetto);
}

static int64_t find_counter_track(Perfetto *perfetto, const CounterRow *counter) {
    const int64_t identity[] = {counter->process, counter->device, counter->gpu, counter->name};
    uint64_t key = hash_bytes(identity, sizeof identity);
    int64_t uuid = (int64_t)map_get(&perfetto->counters, key);
    if (uuid) {
        return uuid;
    }

    uuid = FIRST_COUNTER + (int64_t)perfetto->counters.count;
    map_put(&perfetto->counters, key, (uint64_t)uuid);
    Arena arena = {0};
    Bytes *track = begin_track(perfetto, uuid, track_of_process(perfetto, counter->process),
                               counter_title(&arena, perfetto->model, counter));
    arena_free(&arena);
    size_t opened = open_message(track, TRACK_COUNTER);
    put_text(track, COUNTER_UNIT_NAME, model_text(perfetto->model, counter->unit));
    close_message(track, opened);
    end_packet(perfetto);
    return uuid;
}

static void write_counter(Perfetto *perfetto, const CounterRow *counter) {
    int64_t bits;
    memcpy(&bits, &counter->value, sizeof bits);
    if (counter->time_ns >= 0 && bits != MISSING) {
        int64_t track = find_counter_track(perfetto, counter);
        put_double(begin_event(perfetto, TYPE_COUNTER, track, counter->time_ns), EVENT_VALUE,
                   counter->value);
        end_packet(perfetto);
    }
}

void export_perfetto(Export *export, FILE *output) {
    Perfetto perfetto = {.model = export->model, .output = output};
    each_row (ProcessRow, process, export->model) {
        write_process(&perfetto, process);
    }
    each_row (ThreadRow, thread, export->model) {
        write_thread(&perfetto, thread);
    }
    each_row (QueueRow, queue, export->model) {
        write_queue(&perfetto, queue);
    }

    write_lanes(export, &(LaneWriter){&perfetto, add_lane, add_slice});
    each_exported(counter, export, TABLE_COUNTER) {
        write_counter(&perfetto, counter);
    }
    array_free(&perfetto.packet);
    map_free(&perfetto.counters);
}
