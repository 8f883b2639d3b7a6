// Writes the gathered records as rows.
#include "import/chrome/gathered.h"

#include "base/clock.h"
#include "wire/training.h"

#include <inttypes.h>

// An earlier time, before 2001, is not a time of day.
#define EARLIEST_WALL_TIME (1000000000 * SECOND)

typedef struct {
    Gathered *gathered;
    Import *import;
    TraceWriter *writer;
    Id first_id;   // a record's id is this plus its number
    Map pipelines; // by a kernel's name
} Rows;

static void write_property(Rows *rows, Id object, const char *key, const char *value) {
    trace_write(rows->writer, &(PropertyRow){object, trace_text(rows->writer, key),
                                             trace_text(rows->writer, value)});
}

static Id process_of(Rows *rows, const Track *track) {
    Owner *owner = &rows->gathered->owners.items[track->owner];
    if (!owner->process) {
        owner->process = import_id(rows->import);
        trace_write(rows->writer, &(ProcessRow){.id = owner->process,
                                                .pid = owner->pid,
                                                .name = owner->name,
                                                .end_ns = MISSING});
    }
    return owner->process;
}

static Id thread_of(Rows *rows, Track *track) {
    if (!track->thread) {
        track->thread = import_id(rows->import);
        ThreadRow thread = {track->thread, process_of(rows, track), track->tid, track->name};
        trace_write(rows->writer, &thread);
    }
    return track->thread;
}

// A GPU belongs to the process that made the file's first API call.
static Id device_of(Rows *rows, const Track *stream) {
    Gathered *gathered = rows->gathered;
    Owner *owner = &gathered->owners.items[stream->owner];
    if (!owner->device) {
        const Launch *first = gathered->launches.items;
        owner->device = import_id(rows->import);
        DeviceRow device = {
            .id = owner->device,
            .process = first ? process_of(rows, &gathered->tracks.items[first->track]) : 0,
            .api = trace_text(rows->writer, gathered->uses_hip ? "hip" : "cuda"),
            .name = owner->device_name,
            .end_ns = MISSING,
        };
        trace_write(rows->writer, &device);
    }
    return owner->device;
}

static Id queue_of(Rows *rows, Track *stream) {
    if (!stream->queue) {
        char name[32];
        snprintf(name, sizeof name, "stream %" PRId64, stream->tid);
        stream->queue = import_id(rows->import);
        QueueRow queue = {.id = stream->queue,
                          .device = device_of(rows, stream),
                          .kind = trace_text(rows->writer, "stream"),
                          .name = stream->name};
        if (!queue.name && stream->tid != MISSING) {
            queue.name = trace_text(rows->writer, name);
        }
        trace_write(rows->writer, &queue);
    }
    return stream->queue;
}

static Id pipeline_of(Rows *rows, const Track *stream, Text name) {
    Id id = (Id)map_get(&rows->pipelines, (uint64_t)name);
    if (!id && name) {
        id = import_id(rows->import);
        map_put(&rows->pipelines, (uint64_t)name, (uint64_t)id);
        PipelineRow pipeline = {.id = id,
                                .name = name,
                                .hash = map_get(&rows->gathered->kernel_hashes, (uint64_t)name),
                                .device = device_of(rows, stream),
                                .kind = trace_text(rows->writer, "kernel")};
        trace_write(rows->writer, &pipeline);
        if (map_get(&rows->gathered->collectives, (uint64_t)name)) {
            write_property(rows, id, ROLE_KEY, KIND_COMMUNICATION);
        }
    }
    return id;
}

static int outermost_first(const void *first, const void *second) {
    const Annotation *left = first;
    const Annotation *right = second;
    if (left->track != right->track) {
        return ORDER(left->track, right->track);
    }
    return left->start != right->start ? ORDER(left->start, right->start)
                                       : ORDER(right->end, left->end);
}

// From the annotation at `place` + 1 outwards, the first that is still open on a track at a time.
static size_t find_open(const Gathered *gathered, size_t place, uint32_t track, int64_t time) {
    const Annotation *annotations = gathered->annotations.items;
    while (place && (annotations[place - 1].track != track || annotations[place - 1].end <= time)) {
        place = annotations[place - 1].outer;
    }
    return place;
}

static void nest_annotations(Gathered *gathered) {
    array_sort(&gathered->annotations, outermost_first);
    for (size_t index = 0; index < gathered->annotations.count; index++) {
        Annotation *annotation = &gathered->annotations.items[index];
        annotation->outer = find_open(gathered, index, annotation->track, annotation->start);
    }
}

static Text label_of(const Gathered *gathered, const Launch *launch) {
    Annotation moment = {.track = launch->track, .start = launch->start, .end = launch->start};
    size_t begun = 0;
    for (size_t high = gathered->annotations.count; begun < high;) {
        size_t middle = (begun + high) / 2;
        if (outermost_first(&gathered->annotations.items[middle], &moment) <= 0) {
            begun = middle + 1;
        } else {
            high = middle;
        }
    }

    size_t place = find_open(gathered, begun, launch->track, launch->start);
    return place ? gathered->annotations.items[place - 1].name : 0;
}

static void write_work(Rows *rows, Id id, Track *stream, const Record *record) {
    Gathered *gathered = rows->gathered;
    bool is_kernel = record->kind == RECORD_KERNEL;
    EventRow event = {
        .id = id,
        .queue = queue_of(rows, stream),
        .kind = is_kernel                     ? EVENT_DISPATCH
                : record->kind == RECORD_COPY ? EVENT_COPY
                                              : EVENT_CLEAR,
        .name = record->name,
        .pipeline = is_kernel ? pipeline_of(rows, stream, record->name) : 0,
        .start_ns = record->duration == MISSING ? MISSING : record->start,
        .duration_ns = record->duration,
        .bytes = record->bytes,
        .state = map_get(&gathered->copy_states, (uint64_t)record->name),
    };

    size_t place = map_get(&gathered->launch_places, record->correlation);
    if (place) {
        const Launch *launch = &gathered->launches.items[place - 1];
        event.call = rows->first_id + (Id)launch->number;
        event.label = label_of(gathered, launch);
    }
    trace_write(rows->writer, &event);
}

static void write_call(Rows *rows, Id id, Track *track, const Record *record) {
    bool submits = map_get(&rows->gathered->launched, record->correlation);
    const char *kind = record->waits ? "wait" : submits ? "submit" : NULL;
    trace_write(rows->writer, &(CallRow){.id = id,
                                         .thread = thread_of(rows, track),
                                         .name = record->name,
                                         .start_ns = record->start,
                                         .duration_ns = record->duration,
                                         .kind = trace_text(rows->writer, kind)});
}

static void write_record(Rows *rows, Id id, const Record *record) {
    Track *track = &rows->gathered->tracks.items[record->track];
    if (record->kind == RECORD_ZONE) {
        ZoneRow zone = {id,
                        thread_of(rows, track),
                        record->name,
                        record->start,
                        record->duration,
                        record->zone_kind};
        trace_write(rows->writer, &zone);
    } else if (record->kind == RECORD_COUNTER) {
        // Adding zero turns -0.0, which stands for NULL, into 0.0.
        trace_write(rows->writer, &(CounterRow){.process = process_of(rows, track),
                                                .name = record->name,
                                                .time_ns = record->start,
                                                .value = record->value + 0.0});
    } else if (record->kind == RECORD_CALL) {
        write_call(rows, id, track, record);
    } else {
        write_work(rows, id, track, record);
    }
}

// The rank is that of the process that uses the GPU.
static void write_rank(Rows *rows) {
    Gathered *gathered = rows->gathered;
    if (!gathered->has_rank || !gathered->launches.count) {
        return;
    }

    char name[32];
    snprintf(name, sizeof name, "rank %" PRId64, gathered->rank);
    const Track *track = &gathered->tracks.items[gathered->launches.items[0].track];
    gathered->owners.items[track->owner].name = trace_text(rows->writer, name);
    write_property(rows, process_of(rows, track), RANK_KEY, name + strlen("rank "));
}

static void write_origin(const Gathered *gathered) {
    TraceWriter *writer = gathered->import->writer;
    trace_write_meta(writer, "clock_origin_ns", "%" PRId64, gathered->origin);
    if (gathered->base_time + gathered->origin >= EARLIEST_WALL_TIME) {
        trace_write_meta(writer, "wall_offset_ns", "%" PRId64, gathered->base_time);
    }
}

void write_gathered(Gathered *gathered) {
    Import *import = gathered->import;
    Rows rows = {gathered, import, import->writer, .first_id = import->last_id + 1};
    import->last_id += (Id)gathered->record_count;
    nest_annotations(gathered);

    // Events that were added to one of Strobo's exports are on its clock already.
    int64_t origin = gathered->has_own_rows ? 0 : gathered->origin;
    if (!gathered->has_own_rows) {
        write_origin(gathered);
        write_rank(&rows);
    }

    Record record;
    for (Id id = rows.first_id; fread_unlocked(&record, sizeof record, 1, gathered->records);
         id++) {
        record.start -= origin;
        write_record(&rows, id, &record);
    }
    map_free(&rows.pipelines);
}
