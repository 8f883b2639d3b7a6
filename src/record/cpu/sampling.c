#include "record/cpu/sampling.h"

#include "base/hash.h"
#include "record/cpu/namer.h"
#include "record/cpu/watcher.h"
#include "record/recording.h"

// Our ids are each process's own, from further up than its probe will ever count.
#define FIRST_LOCAL_ID (INT64_C(1) << (LOCAL_ID_BITS - 1))

typedef struct {
    Recording *recording;
    const CpuOptions *options;
    CpuEvents events;
    CodeFiles files;
    Watcher *watcher; // NULL if the kernel refused
    Namer *namer;
    Handover unnamed;
    Handover named;

    Map id_counts; // by process
    Map threads;   // ids, by process and tid
    Map paths;     // ids, by parent and function
} Sampling;

static void *start(Recording *recording, const void *settings, Error *error) {
    (void)error;
    Sampling *sampling = allocate(1, sizeof *sampling);
    sampling->recording = recording;
    sampling->options = settings;

    Error refusal = {0};
    if (!cpu_events_open(&sampling->events, sampling->options->period_ns, &refusal)) {
        const char *message = arena_format(&recording->arena, "%s %s", refusal.cause, refusal.cure);
        recording_announce(recording, "warning: %s", message);
        trace_write_notice(sampling->recording->writer, 0, "missing", message);
        return sampling;
    }

    trace_write_meta(recording->writer, "cpu_samples", "%s",
                     sampling->events.sees_kernel ? "user and kernel" : "user");
    pthread_mutex_init(&sampling->unnamed.lock, NULL);
    pthread_mutex_init(&sampling->named.lock, NULL);
    sampling->watcher = watcher_start(&sampling->events, &sampling->files, &sampling->unnamed);
    sampling->namer = namer_start(&sampling->unnamed, &sampling->named);
    return sampling;
}

static void join(void *self, Peer *peer) {
    Watcher *watcher = ((Sampling *)self)->watcher;
    if (watcher) {
        watcher_add(watcher, peer_process(peer), peer->pid);
    }
}

static void leave(void *self, Peer *peer) {
    Watcher *watcher = ((Sampling *)self)->watcher;
    if (watcher) {
        watcher_remove(watcher, peer_process(peer));
    }
}

static Id next_id(Sampling *sampling, Id process) {
    uint64_t count = map_get(&sampling->id_counts, (uint64_t)process);
    map_put(&sampling->id_counts, (uint64_t)process, count + 1);
    return process + FIRST_LOCAL_ID + (Id)count;
}

static Id thread_id(Sampling *sampling, const Observation *seen) {
    uint64_t key = hash_add_number((uint64_t)seen->process, (uint64_t)seen->tid);
    Id id = (Id)map_get(&sampling->threads, key);
    if (!id) {
        id = next_id(sampling, seen->process);
        map_put(&sampling->threads, key, (uint64_t)id);
        trace_write(sampling->recording->writer,
                    &(CpuThreadRow){.id = id, .process = seen->process, .tid = seen->tid});
    }
    return id;
}

static Id step_down(Sampling *sampling, Id process, Id parent, const Function *function) {
    uint64_t key = hash_add_number((uint64_t)(parent ? parent : process), (uintptr_t)function);
    Id id = (Id)map_get(&sampling->paths, key);
    if (!id) {
        TraceWriter *writer = sampling->recording->writer;
        id = next_id(sampling, process);
        map_put(&sampling->paths, key, (uint64_t)id);
        trace_write(writer, &(CpuPathRow){
                                .id = id,
                                .parent = parent,
                                .function = trace_text(writer, function->name),
                                .module = trace_text(writer, function->module),
                                .file = trace_text(writer, function->file),
                                .internal = function->internal,
                            });
    }
    return id;
}

static Id path_id(Sampling *sampling, const Observation *seen) {
    Id path = 0;
    for (size_t index = seen->functions.count; index-- > 0;) {
        path = step_down(sampling, seen->process, path, seen->functions.items[index]);
    }
    return path;
}

static void write_observation(Sampling *sampling, const Observation *seen) {
    static const char *const states[] = {"running", "waiting", "preempted"};
    TraceWriter *writer = sampling->recording->writer;
    if (seen->kind == SEEN_LOSS) {
        trace_write(writer, &(LossRow){.what = trace_text(writer, "CPU samples and switches"),
                                       .count = seen->duration_ns});
        return;
    }

    Id thread = thread_id(sampling, seen);
    Id path = path_id(sampling, seen);
    int64_t time = seen->start_ns - sampling->recording->start_ns;
    if (seen->kind == SEEN_NAME) {
        trace_write(writer, &(RenameRow){thread, recording_now(sampling->recording),
                                         trace_text(writer, seen->name)});
    } else if (seen->kind == SEEN_SAMPLE) {
        trace_write(writer, &(CpuSampleRow){thread, time, sampling->options->period_ns, path});
    } else {
        Text state = trace_text(writer, states[seen->kind]);
        trace_write(writer, &(CpuSpanRow){thread, state, time, seen->duration_ns, path});
    }
}

static void tick(void *self, int64_t now_ns) {
    (void)now_ns;
    Sampling *sampling = self;
    Observations batch = sampling->watcher ? take_over(&sampling->named) : (Observations){0};
    array_each (seen, &batch) {
        write_observation(sampling, seen);
        array_free(&seen->functions);
    }
    array_free(&batch);
}

static void finish(void *self) {
    Sampling *sampling = self;
    if (sampling->watcher) {
        watcher_stop(sampling->watcher);
        namer_stop(sampling->namer);
        tick(sampling, 0);
        namer_free(sampling->namer);
    }

    cpu_events_close(&sampling->events);
    code_files_free(&sampling->files);
    map_free(&sampling->id_counts);
    map_free(&sampling->threads);
    map_free(&sampling->paths);
    free(sampling);
}

const Companion cpu_companion = {
    .start = start,
    .join = join,
    .leave = leave,
    .tick = tick,
    .finish = finish,
};
