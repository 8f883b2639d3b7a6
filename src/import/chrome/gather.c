// Sorts the entries of a JSON trace into records.
#include "import/chrome/gathered.h"

#include "base/arena.h"
#include "base/hash.h"
#include "base/parse.h"
#include "base/range.h"
#include "import/decimal.h"
#include "wire/training.h"

#include <math.h>

enum {
    US_TO_NS = 3
};

// Times stay within this of zero, so that any two can be subtracted. It is the year 2116.
#define TIME_LIMIT (INT64_MAX / 2)

// A `B` or `b` event that awaits its end. Those with one key form a stack.
typedef struct {
    Record record;
    size_t below; // place + 1
    bool ended;
} Opening;

typedef struct {
    Gathered *gathered;
    TraceWriter *writer;
    Map owners; // these three hold a place + 1
    Map tracks;
    Map innermost;
    Array(Opening) openings;
} Gatherer;

static uint64_t hash_text(uint64_t hash, const char *text) {
    return hash_add(hash, text, text ? strlen(text) : 0);
}

static bool equals(const char *text, const char *wanted) {
    return text && *text == *wanted && strcmp(text, wanted) == 0;
}

// A pid or tid is a number, or else its own name.
static int64_t number_or_name(Gatherer *gatherer, const char *text, Text *name) {
    int64_t number;
    if (text && parse_decimal(text, 0, &number)) {
        return number;
    }
    *name = trace_text(gatherer->writer, text);
    return MISSING;
}

static Owner *find_owner(Gatherer *gatherer, const char *pid) {
    Gathered *gathered = gatherer->gathered;
    uint64_t key = hash_text(0, pid);
    if (!map_get(&gatherer->owners, key)) {
        Owner owner = {0};
        owner.pid = number_or_name(gatherer, pid, &owner.name);
        array_add(&gathered->owners, owner);
        map_put(&gatherer->owners, key, gathered->owners.count);
    }
    return &gathered->owners.items[map_get(&gatherer->owners, key) - 1];
}

static uint32_t find_track(Gatherer *gatherer, const Entry *entry) {
    Gathered *gathered = gatherer->gathered;
    uint64_t key = hash_text(hash_text(0, entry->pid), entry->tid);
    uint64_t place = map_get(&gatherer->tracks, key);
    if (!place) {
        const Owner *owner = find_owner(gatherer, entry->pid);
        Track track = {.owner = (uint32_t)(owner - gathered->owners.items)};
        track.tid = number_or_name(gatherer, entry->tid, &track.name);
        array_add(&gathered->tracks, track);
        place = gathered->tracks.count;
        map_put(&gatherer->tracks, key, place);
    }
    return (uint32_t)place - 1;
}

static void put_record(Gathered *gathered, const Record *record) {
    fwrite_unlocked(record, sizeof *record, 1, gathered->records);
    gathered->record_count++;
    gathered->origin = smaller(gathered->origin, record->start);
}

static bool read_time(const char *text, int64_t *time) {
    return text && parse_decimal(text, US_TO_NS, time) && llabs(*time) < TIME_LIMIT;
}

// The capitalised categories are those of PyTorch before 1.13.
static RecordKind classify(const char *category) {
    static const struct {
        const char *category;
        RecordKind kind;
    } kinds[] = {
        {"kernel", RECORD_KERNEL},     {"Kernel", RECORD_KERNEL},    {"gpu_memcpy", RECORD_COPY},
        {"Memcpy", RECORD_COPY},       {"gpu_memset", RECORD_CLEAR}, {"Memset", RECORD_CLEAR},
        {"cuda_runtime", RECORD_CALL}, {"cuda_driver", RECORD_CALL}, {"Runtime", RECORD_CALL},
    };
    for (size_t index = 0; index < COUNT_OF(kinds); index++) {
        if (equals(category, kinds[index].category)) {
            return kinds[index].kind;
        }
    }
    return RECORD_ZONE;
}

// Kineto's own span, and its echoes of CPU events on the GPU's tracks, which are not work.
static bool is_echo(const Entry *entry) {
    return equals(entry->category, "cuda_sync") || equals(entry->category, "gpu_user_annotation") ||
           (equals(entry->category, "Trace") && equals(entry->pid, "Spans"));
}

static void note_call(Gathered *gathered, const Entry *entry, Record *call) {
    array_add(&gathered->launches, (Launch){gathered->record_count, call->track, call->start});
    map_put(&gathered->launch_places, call->correlation, gathered->launches.count);
    gathered->uses_hip |= entry->name && starts_with(entry->name, "hip");
    call->waits = entry->name && strstr(entry->name, "Synchronize");
}

// Its name tells, as in "Memcpy HtoD (Pageable -> Device)".
static void note_pageable_copy(Gathered *gathered, const char *name, Text text) {
    const char *side = strstr(name, "(Pageable") ? "source" : "target";
    if (strstr(name, "Pageable") && !map_get(&gathered->copy_states, (uint64_t)text)) {
        TraceWriter *writer = gathered->import->writer;
        StateRow state = {hash_text(0, name), trace_text(writer, side),
                          trace_text(writer, "pageable")};
        trace_write(writer, &state);
        map_put(&gathered->copy_states, (uint64_t)text, state.hash);
    }
}

static Text zone_kind(Gatherer *gatherer, const Entry *entry) {
    bool is_named = equals(entry->category, "user_annotation") && entry->name;
    return trace_text(gatherer->writer, equals(entry->category, "cpu_op") ? KIND_OPERATOR
                                        : is_named ? meaning_of_range(entry->name).kind
                                                   : NULL);
}

static void note_work(Gathered *gathered, const Entry *entry, Record *work) {
    map_put(&gathered->launched, work->correlation, true);
    if (work->kind == RECORD_KERNEL) {
        if (!map_get(&gathered->kernel_hashes, (uint64_t)work->name)) {
            map_put(&gathered->kernel_hashes, (uint64_t)work->name, hash_text(0, entry->name));
            map_put(&gathered->collectives, (uint64_t)work->name,
                    entry->name && kernel_communicates(entry->name));
        }
        return;
    }

    if (entry_argument(entry, "bytes")) {
        parse_decimal(entry_argument(entry, "bytes"), 0, &work->bytes);
    }
    if (entry->name) {
        note_pageable_copy(gathered, entry->name, work->name);
    }
}

static const char *take_slice(Gatherer *gatherer, const Entry *entry, Record record) {
    Gathered *gathered = gatherer->gathered;
    if (entry->duration && !read_time(entry->duration, &record.duration)) {
        return "the event's dur is not a time in microseconds";
    }

    // Chrome leaves out the duration of what had not ended, and Perfetto makes it -1.
    record.duration = entry->duration && record.duration >= 0 ? record.duration : MISSING;
    record.kind = classify(entry->category);
    if (record.kind != RECORD_ZONE) {
        const char *correlation = entry_argument(entry, "correlation");
        record.correlation = correlation ? hash_text(0, correlation) : 0;
    } else {
        record.zone_kind = zone_kind(gatherer, entry);
    }

    if (record.kind == RECORD_CALL) {
        note_call(gathered, entry, &record);
    } else if (record.kind != RECORD_ZONE) {
        note_work(gathered, entry, &record);
    } else if (equals(entry->category, "user_annotation") && record.duration != MISSING) {
        array_add(&gathered->annotations, (Annotation){.track = record.track,
                                                       .name = record.name,
                                                       .start = record.start,
                                                       .end = record.start + record.duration});
    }
    put_record(gathered, &record);
    return NULL;
}

// Events of a thread pair up by nesting, and asynchronous ones by their category and id.
static uint64_t pairing_key(const Entry *entry, const Record *record) {
    bool of_thread = *entry->phase == 'B' || *entry->phase == 'E';
    return of_thread ? record->track + UINT64_C(1)
                     : hash_text(hash_text(hash_text(0, entry->pid), entry->category), entry->id);
}

static void take_beginning(Gatherer *gatherer, uint64_t key, Record record) {
    array_add(&gatherer->openings, (Opening){record, map_get(&gatherer->innermost, key), false});
    map_put(&gatherer->innermost, key, gatherer->openings.count);
}

static void take_end(Gatherer *gatherer, uint64_t key, int64_t time) {
    size_t place = map_get(&gatherer->innermost, key);
    if (!place) {
        return;
    }

    Opening *opening = &gatherer->openings.items[place - 1];
    opening->record.duration = larger(time - opening->record.start, 0);
    opening->ended = true;
    put_record(gatherer->gathered, &opening->record);
    if (opening->below) {
        map_put(&gatherer->innermost, key, opening->below);
    } else {
        map_remove(&gatherer->innermost, key);
    }

    while (gatherer->openings.count && array_last(&gatherer->openings)->ended) {
        gatherer->openings.count--;
    }
}

static void take_counters(Gatherer *gatherer, const Entry *entry, Record record) {
    Arena arena = {0};
    record.kind = RECORD_COUNTER;
    for (size_t index = 0; entry->name && index < entry->argument_count; index++) {
        const EntryArgument *series = &entry->arguments[index];
        const char *name = equals(series->key, "value")
                               ? entry->name
                               : arena_format(&arena, "%s %s", entry->name, series->key);
        char *end;
        record.value = strtod(series->value, &end);
        if (end > series->value && !*end && isfinite(record.value)) {
            record.name = trace_text(gatherer->writer, name);
            put_record(gatherer->gathered, &record);
        }
    }
    arena_free(&arena);
}

static void take_metadata(Gatherer *gatherer, const Entry *entry) {
    const char *name = entry_argument(entry, "name");
    size_t length = name ? strlen(name) : 0;
    if (length == 0) {
        return;
    }

    Text text = trace_text_sized(gatherer->writer, name, length - (name[length - 1] == ' '));
    if (equals(entry->name, "process_name")) {
        find_owner(gatherer, entry->pid)->name = text;
    } else if (equals(entry->name, "thread_name")) {
        uint32_t track = find_track(gatherer, entry);
        gatherer->gathered->tracks.items[track].name = text;
    }
}

static const char *take_timed(Gatherer *gatherer, const Entry *entry) {
    Record record = {.track = find_track(gatherer, entry),
                     .name = trace_text(gatherer->writer, entry->name),
                     .duration = MISSING};
    if (!read_time(entry->time, &record.start)) {
        return "the event's ts is not a time in microseconds";
    }

    char phase = *entry->phase;
    if (phase == 'X') {
        return take_slice(gatherer, entry, record);
    }
    if (phase == 'C') {
        take_counters(gatherer, entry, record);
    } else if (phase == 'B' || phase == 'b') {
        take_beginning(gatherer, pairing_key(entry, &record), record);
    } else {
        take_end(gatherer, pairing_key(entry, &record), record.start);
    }
    return NULL;
}

static void take_fact(Gathered *gathered, const Entry *entry) {
    int64_t value;
    if (!parse_count(entry->fact, &value) || value >= TIME_LIMIT) {
        return;
    }

    if (equals(entry->name, FACT_RANK)) {
        gathered->has_rank = true;
        gathered->rank = value;
    } else {
        gathered->base_time = value;
    }
}

static const char *take_entry(void *context, const Entry *entry) {
    Gatherer *gatherer = context;
    if (entry->fact) {
        take_fact(gatherer->gathered, entry);
    } else if (entry->is_device) {
        find_owner(gatherer, entry->id)->device_name = trace_text(gatherer->writer, entry->name);
    } else if (is_own_row(entry)) {
        gatherer->gathered->has_own_rows = true;
        return write_own_row(gatherer->gathered->import, entry);
    } else if (equals(entry->phase, "M")) {
        take_metadata(gatherer, entry);
    } else if (entry->phase && strpbrk(entry->phase, "XBEbeC") == entry->phase && !is_echo(entry)) {
        return take_timed(gatherer, entry);
    }
    return NULL;
}

bool gather(Gathered *gathered) {
    Gatherer gatherer = {.gathered = gathered, .writer = gathered->import->writer};
    bool read = read_entries(gathered->import, take_entry, &gatherer);
    array_each (opening, &gatherer.openings) {
        if (!opening->ended) {
            put_record(gathered, &opening->record);
        }
    }

    map_free(&gatherer.owners);
    map_free(&gatherer.tracks);
    map_free(&gatherer.innermost);
    array_free(&gatherer.openings);
    return read;
}
