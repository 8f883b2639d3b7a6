#include "record/recorder.h"

#include "base/clock.h"
#include "record/steer.h"

#include <inttypes.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#define FLUSH_PERIOD (80 * MILLISECOND)
#define COUNTER_PERIOD SECOND
#define LIVENESS_PERIOD (10 * MILLISECOND)
#define UNHURRIED_LIVENESS_PERIOD (500 * MILLISECOND)
#define WATCHFUL_PERIOD (100 * MILLISECOND)

// For the GPU to finish what was submitted before collecting stopped.
#define STOP_GRACE (250 * MILLISECOND)

enum {
    IDLE_POLL_MS = 4,
    UNHURRIED_POLL_MS = HUD_PLOT_PERIOD / MILLISECOND,
    WATCHFUL_POLL_MS = 1,
    BUSY_RECORDS = 1024,
    UNHURRIED_BUSY_RECORDS = 8192,

    // Each has 2^40 ids, and all ids stay below 2^53.
    MAX_PROCESSES = 1 << (53 - LOCAL_ID_BITS),
};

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
        peer->channel->control.process_number = (uint32_t)result->process_count;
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
    bool is_unhurried = keeps_no_rows(recorder->options);
    int pause_ms = is_unhurried ? UNHURRIED_POLL_MS : IDLE_POLL_MS;
    pause_ms = clock_now() < recorder->watchful_until ? WATCHFUL_POLL_MS : pause_ms;
    if (drained > (is_unhurried ? UNHURRIED_BUSY_RECORDS : BUSY_RECORDS)) {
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

void recorder_conclude(Recorder *recorder, const char *ending) {
    TraceWriter *writer = recorder->drain.writer;
    trace_write_meta(writer, "ending", "%s", ending);
    trace_write_meta(writer, "duration_ns", "%" PRId64, recording_now(&recorder->recording));
    finish_symbols(recorder);
}

static void stop_collecting(Recorder *recorder) {
    array_each (peer, &recorder->recording.peers) {
        drain_counters(&recorder->drain, *peer);
    }
    recorder_conclude(recorder, "ran on after collecting stopped");
    recording_finish_file(&recorder->recording);
    recorder->stopped = true;
}

void recorder_run(Recorder *recorder) {
    const Program *program = &recorder->program;
    Recording *recording = &recorder->recording;
    int64_t liveness_period =
        keeps_no_rows(recorder->options) ? UNHURRIED_LIVENESS_PERIOD : LIVENESS_PERIOD;
    size_t drained = 0;

    while (!program->impatient &&
           (!program->ended || recording->peers.count || recorder->connections.count)) {
        take_news(recorder, drained);
        drained = drain_peers(recorder);

        int64_t now = recording_now(recording);
        tell_companions(recording, tick, now);
        if (program->ended || is_due(&recorder->liveness_due, liveness_period)) {
            // A tool that was preloaded into us may have a thread that takes our SIGCHLD.
            program_poll(&recorder->program);
            release_peers(recorder, false);
        }
        if (is_due(&recorder->flush_due, FLUSH_PERIOD)) {
            flush(recorder);
            recording_weed(recording);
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
