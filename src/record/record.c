#include "record/record.h"

#include "base/clock.h"
#include "record/direct3d.h"
#include "record/drain.h"
#include "record/environment.h"
#include "record/output.h"
#include "record/program.h"
#include "record/python.h"
#include "record/steer.h"
#include "record/system.h"

#include <errno.h>
#include <inttypes.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#define FLUSH_PERIOD (80 * MILLISECOND)
#define COUNTER_PERIOD SECOND
#define LIVENESS_PERIOD (10 * MILLISECOND)
#define WATCHFUL_PERIOD (100 * MILLISECOND)

// For the GPU to finish what was submitted before collecting stopped.
#define STOP_GRACE (250 * MILLISECOND)

enum {
    IDLE_POLL_MS = 4,
    UNHURRIED_POLL_MS = 20,
    WATCHFUL_POLL_MS = 1,
    BUSY_RECORDS = 1024,

    // Each has 2^40 ids, and all ids stay below 2^53.
    MAX_PROCESSES = 1 << (53 - LOCAL_ID_BITS),
};

typedef struct {
    const RecordOptions *options;
    RecordResult *result;
    Output output;
    Environment environment;
    Program program;
    Recording recording;
    Drain drain;
    Array(int) connections; // accepted, and yet to send their channel
    bool stopped;           // the trace is finished, though the program runs on
    int64_t flush_due;
    int64_t counters_due;
    int64_t liveness_due;
    int64_t watchful_until; // after a busy turn, a ring may fill within one idle pause
} Recorder;

static bool is_due(int64_t *due, int64_t period) {
    int64_t now = clock_now();
    if (now < *due) {
        return false;
    }
    *due = now + period;
    return true;
}

static bool is_readable(int descriptor) {
    return poll(&(struct pollfd){.fd = descriptor, .events = POLLIN}, 1, 0) > 0;
}

static void admit(Recorder *recorder, int connection) {
    Peer *peer = allocate(1, sizeof *peer);
    RecordResult *result = recorder->result;
    Admission admission = result->process_count < MAX_PROCESSES
                              ? peer_admit(peer, connection, recorder->options)
                              : PEER_REFUSED;

    result->mismatched_probes += admission == PEER_MISMATCHED;
    if (admission == PEER_ACCEPTED) {
        peer->id_base = result->process_count++ << LOCAL_ID_BITS;
        array_add(&recorder->recording.peers, peer);
        tell_companions(&recorder->recording, join, peer);
        peer_welcome(connection);
        if (!spool_has_failed(recorder->recording.spool)) {
            output_commit(&recorder->output);
        }
    } else {
        Text what = trace_text(recorder->drain.writer, "processes that could not connect");
        trace_write(recorder->drain.writer, &(LossRow){.what = what, .count = 1});
        free(peer);
    }
    close(connection);
}

static void accept_connections(Recorder *recorder) {
    for (int connection;
         (connection = accept4(recorder->environment.listener, NULL, NULL, SOCK_CLOEXEC)) >= 0;) {
        array_add(&recorder->connections, connection);
    }
}

static void admit_newcomers(Recorder *recorder) {
    for (size_t index = recorder->connections.count; index-- > 0;) {
        int connection = recorder->connections.items[index];
        if (is_readable(connection)) {
            recorder->connections.items[index] =
                recorder->connections.items[--recorder->connections.count];
            admit(recorder, connection);
        }
    }
}

static void carry_out_requests(Recording *recording, Peer *peer) {
    array_each (request, &peer->requests) {
        Error error = {0};
        if (!steer(recording, request, &error)) {
            recording_announce(recording, "%s %s", error.cause, error.cure);
        }
    }
    peer->requests.count = 0;
}

static void release_peers(Recorder *recorder, bool even_living) {
    Recording *recording = &recorder->recording;
    for (size_t index = recording->peers.count; index-- > 0;) {
        Peer *peer = recording->peers.items[index];
        bool gone = peer_is_gone(peer);
        if (gone || even_living) {
            drain_finish(&recorder->drain, peer, gone);
            carry_out_requests(recording, peer);
            tell_companions(recording, leave, peer);
            recording->peers.items[index] = recording->peers.items[--recording->peers.count];
            peer_close(peer);
            free(peer);
        }
    }
}

static size_t drain_peers(Recorder *recorder) {
    bool counters_due = is_due(&recorder->counters_due, COUNTER_PERIOD);
    size_t count = 0;
    array_each (peer, &recorder->recording.peers) {
        count += drain_records(&recorder->drain, *peer);
        carry_out_requests(&recorder->recording, *peer);
        if (counters_due) {
            drain_counters(&recorder->drain, *peer);
        }
    }
    return count;
}

// Rings are polled, so that the program never pays for waking the recorder.
static void take_news(Recorder *recorder, size_t drained) {
    struct pollfd sources[] = {
        {.fd = recorder->environment.listener, .events = POLLIN},
        {.fd = recorder->program.signals, .events = POLLIN},
        {.fd = recorder->connections.count ? recorder->connections.items[0] : -1, .events = POLLIN},
    };
    int pause_ms = is_unhurried(recorder->options) ? UNHURRIED_POLL_MS : IDLE_POLL_MS;
    pause_ms = clock_now() < recorder->watchful_until ? WATCHFUL_POLL_MS : pause_ms;
    if (drained > BUSY_RECORDS) {
        recorder->watchful_until = clock_now() + WATCHFUL_PERIOD;
        pause_ms = 0;
    }
    poll(sources, COUNT_OF(sources), pause_ms);

    if (sources[0].revents) {
        accept_connections(recorder);
    }
    if (sources[1].revents) {
        program_poll(&recorder->program);
    }
    admit_newcomers(recorder);
}

static void flush(Recorder *recorder) {
    Drain *drain = &recorder->drain;
    if (drain->symbols) {
        symbols_write(drain->symbols, drain->writer);
    }
    spool_flush_soon(recorder->recording.spool);
}

static void finish_symbols(Recorder *recorder) {
    Drain *drain = &recorder->drain;
    if (drain->symbols) {
        flush(recorder);
        symbols_finish(drain->symbols, drain->writer);
        drain->symbols = NULL;
    }
}

static void write_ending(Recorder *recorder, const char *ending) {
    TraceWriter *writer = recorder->drain.writer;
    trace_write_meta(writer, "ending", "%s", ending);
    trace_write_meta(writer, "duration_ns", "%" PRId64, recording_now(&recorder->recording));
}

static void stop_collecting(Recorder *recorder) {
    array_each (peer, &recorder->recording.peers) {
        drain_counters(&recorder->drain, *peer);
    }
    write_ending(recorder, "ran on after collecting stopped");
    finish_symbols(recorder);
    recording_finish_file(&recorder->recording);
    recorder->stopped = true;
}

static void run(Recorder *recorder) {
    const Program *program = &recorder->program;
    Recording *recording = &recorder->recording;
    size_t drained = 0;

    while (!program->impatient &&
           (!program->ended || recording->peers.count || recorder->connections.count)) {
        take_news(recorder, drained);
        drained = drain_peers(recorder);

        int64_t now = recording_now(recording);
        tell_companions(recording, tick, now);
        if (program->ended || is_due(&recorder->liveness_due, LIVENESS_PERIOD)) {
            // A tool that was preloaded into us may have a thread that takes our SIGCHLD.
            program_poll(&recorder->program);
            release_peers(recorder, false);
        }
        if (is_due(&recorder->flush_due, FLUSH_PERIOD)) {
            flush(recorder);
        }
        if (!recorder->stopped && now - STOP_GRACE > recording->period.end_ns) {
            stop_collecting(recorder);
        }
    }

    release_peers(recorder, true);
    array_each (connection, &recorder->connections) {
        close(*connection);
    }
}

static bool finish_trace(Recorder *recorder, Error *error) {
    Error failure;
    bool written = recording_close(&recorder->recording, &failure);
    if (recorder->recording.failed_saves && recorder->result->outcome == RECORD_DONE) {
        error_set_cause(error, "not all that --keep was to save could be written.");
        recorder->result->outcome = RECORD_TRACE_FAILED;
    }
    if (!recorder->options->no_file && close(recorder->output.descriptor) != 0 && written) {
        written = fail(&failure, "the trace could not be written: %s.", strerror(errno));
    }

    if (!written && recorder->result->outcome == RECORD_DONE) {
        error_set_cause(error, "%s: %s", recorder->output.path, failure.cause);
        error_set_cure(error, "What was written before that can still be read. Free some space, or "
                              "choose another place with -o.");
        recorder->result->outcome = RECORD_TRACE_FAILED;
    }
    return written;
}

// A program that fails before its first GPU call has not really started, as when the dynamic
// linker misses a library, and must not cost the user an earlier trace.
static void settle_output(Recorder *recorder, bool written) {
    RecordResult *result = recorder->result;
    Output *output = &recorder->output;
    bool started = result->outcome >= RECORD_TRACE_FAILED;
    result->kept_older_file = started && output->draft && (result->status != 0 || !written);

    if (started && !result->kept_older_file) {
        output_commit(output);
    } else {
        output_abandon(output);
    }
    result->path = output->path;
}

static void run_program(Recorder *recorder, Arena *arena, Error *error) {
    RecordResult *result = recorder->result;
    TraceWriter *writer = recorder->recording.writer;
    recorder->drain = (Drain){.writer = writer, .start_ns = recorder->recording.start_ns};
    write_options(writer, recorder->options);
    write_system(writer);
    write_clock(writer, recorder->drain.start_ns);
    spool_flush_now(recorder->recording.spool);

    result->status = program_start(&recorder->program, recorder->options->program,
                                   recorder->environment.variables.items, error);
    result->outcome = result->status ? RECORD_NOT_STARTED : RECORD_DONE;
    if (result->outcome != RECORD_DONE) {
        return;
    }

    recorder->drain.symbols = recorder->options->stacks ? symbols_start() : NULL;
    run(recorder);
    result->status = program_status(&recorder->program);
    const char *ending = program_describe_end(&recorder->program, arena);
    recorder->recording.crash = program_crashed(&recorder->program) ? ending : NULL;
    write_ending(recorder, ending);
    trace_write_meta(writer, "exit_status", "%d", result->status);
    finish_symbols(recorder);
}

static bool prepare_environment(Recorder *recorder, Arena *arena, Error *error) {
    const RecordOptions *options = recorder->options;
    Environment *environment = &recorder->environment;
    if (!environment_open(environment, arena, error)) {
        return false;
    }

    // libdw would ask these servers about the user's programs. The program's own copy stays.
    unsetenv("DEBUGINFOD_URLS");

    if (options->capture.allowed & (CAPTURE_HEATMAP | CAPTURE_SHADERS)) {
        environment_prefer_zink(environment, arena);
    }
    if (!options->no_d3d_markers) {
        forward_direct3d_markers(environment, arena);
    }
    offer_python_hook(environment, arena, options);
    return !options->container || environment_pack(environment, arena, error);
}

static bool open_output(Recorder *recorder, Arena *arena, Error *error) {
    const RecordOptions *options = recorder->options;
    recorder->output = (Output){.descriptor = -1};
    return options->no_file ||
           output_open(&recorder->output, arena, options->output, options->program[0], error);
}

RecordResult record(Arena *arena, const RecordOptions *options, Error *error) {
    RecordResult result = {.outcome = RECORD_NOT_SET_UP};
    Recorder recorder = {.options = options, .result = &result, .recording.options = options};
    program_prepare(&recorder.program);

    if (prepare_environment(&recorder, arena, error) && open_output(&recorder, arena, error)) {
        recorder.recording.directory = recorder.environment.directory;
        recorder.recording.output = &recorder.output;
        if (recording_open(&recorder.recording, error)) {
            run_program(&recorder, arena, error);
        }
        result.event_count = recorder.recording.event_count;
        settle_output(&recorder, finish_trace(&recorder, error));
    }
    result.save_count = recorder.recording.save_count;
    const int64_t *rows = recorder.drain.row_counts;
    result.capture_count = rows[TABLE_IMAGE] + rows[TABLE_SHADER_PROFILE] + rows[TABLE_PC_SAMPLE];

    environment_close(&recorder.environment);
    array_free(&recorder.connections);
    map_free(&recorder.drain.texts);
    return result;
}
