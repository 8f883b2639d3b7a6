#include "record/flight/flight.h"

#include "base/clock.h"
#include "base/units.h"
#include "record/flight/save.h"
#include "record/output.h"

#include <errno.h>
#include <inttypes.h>
#include <sys/wait.h>
#include <unistd.h>

// A row comes after the moment that it tells of, and a save waits for the one before.
#define SLACK SECOND

// A child process writes each file from its copy of our memory, so that the rings are not kept
// waiting.
typedef struct {
    pid_t pid; // 0 for none
    Output output;
    const char *cause;
} Saver;

struct Flight {
    Recording *recording;
    const FlightOptions *options;
    FlightMemory memory;
    Arena arena;
    const char *stem;
    int last_number;

    int64_t armed_ns; // a frame that starts earlier does not trigger; MISSING before the first
    int64_t trigger_count;
    FrameRow slow_frame; // with an id, until the next tick

    Stretch wanted; // with a cause while it waits for its end
    Saver saver;
};

static void *start(Recording *recording, const void *settings, Error *error) {
    Flight *flight = allocate(1, sizeof *flight);
    *flight = (Flight){.recording = recording, .options = settings, .armed_ns = MISSING};

    const RecordOptions *options = recording->options;
    flight->stem = output_stem(&flight->arena, options->output, options->program[0], error);
    if (!flight->stem) {
        arena_free(&flight->arena);
        free(flight);
        return NULL;
    }
    return flight;
}

static void watch_frame(Flight *flight, const FrameRow *frame) {
    const FlightOptions *options = flight->options;
    if (flight->armed_ns == MISSING) {
        flight->armed_ns = larger(add_clamped(recording_now(flight->recording), options->arm_ns),
                                  flight->recording->period.start_ns);
    }

    bool is_own_doing = frame->disturbed == true;
    bool is_watched = frame->start_ns >= flight->armed_ns &&
                      frame->start_ns + frame->duration_ns <= flight->recording->period.end_ns;
    if (options->trigger_ns && frame->duration_ns > options->trigger_ns && !is_own_doing &&
        is_watched && !flight->slow_frame.id) {
        flight->slow_frame = *frame;
    }
}

// Pictures and the measurements of shaders, which are of a moment and can be large.
static bool is_captured(TableId table) {
    return (table_schemas[table].traits & BULKY) || table == TABLE_IMAGE ||
           table == TABLE_SHADER_PROFILE || table == TABLE_PC_SAMPLE;
}

static void see_row(void *self, TableId table, const void *row) {
    Flight *flight = self;
    FlightMemory *memory = &flight->memory;
    states_note(&memory->states, table, row, flight->recording->lexicon.now_ns);
    if (!is_passing(table) && !is_captured(table)) {
        packed_add(&memory->standing.rows, table, row);
    } else if (period_keeps(&flight->recording->period, table, row)) {
        packed_add(&memory->past.newest, table, row);
    }

    if (table == TABLE_FRAME) {
        watch_frame(flight, row);
    } else if (table == TABLE_IMAGE) {
        blobs_note_image(&memory->blobs, ((const ImageRow *)row)->pixels);
    }
}

static void see_bulk(void *self, TableId table, const void *rows, size_t count) {
    for (size_t index = 0; index < count; index++) {
        see_row(self, table, (const char *)rows + index * row_size(table));
    }
}

static void see_blob(void *self, uint64_t hash, const void *bytes, size_t size) {
    blobs_add(&((Flight *)self)->memory.blobs, hash, bytes, size);
}

static void hold_texts_of(void *holdings, TableId table, const void *row) {
    const TableSchema *schema = &table_schemas[table];
    for (int column = 0; column < schema->column_count; column++) {
        if (schema->columns[column].type == COLUMN_TEXT) {
            holdings_add(holdings, row_get(row, column));
        }
    }
}

static void hold(void *self, Holdings *holdings) {
    FlightMemory *memory = &((Flight *)self)->memory;
    holdings->since_ns = smaller(holdings->since_ns, memory->past.start_ns);
    standing_weed(&memory->standing, memory->past.start_ns);
    states_weed(&memory->states, &memory->standing.rows, holdings->since_ns);
    packed_visit(&memory->standing.rows, hold_texts_of, holdings);
}

void flight_save_soon(Flight *flight, const char *cause) {
    int64_t now = recording_now(flight->recording);
    if (!flight->wanted.cause) {
        flight->wanted = (Stretch){
            .start_ns = now - flight->options->keep_ns,
            .end_ns = add_clamped(now, flight->options->after_ns),
            .cause = cause,
        };
    }
}

static void answer_slow_frame(Flight *flight) {
    const FlightOptions *options = flight->options;
    FrameRow frame = flight->slow_frame;
    flight->slow_frame.id = 0;
    if (!frame.id || flight->wanted.cause || flight->trigger_count == options->most_triggers) {
        return;
    }

    flight_save_soon(flight, arena_format(&flight->arena, "frame %" PRId64 " took %s", frame.number,
                                          format_duration(frame.duration_ns).text));
    flight->wanted.start_ns = smaller(flight->wanted.start_ns, frame.start_ns);
    flight->armed_ns = add_clamped(flight->wanted.end_ns, options->cooldown_ns);
    if (++flight->trigger_count == options->most_triggers) {
        recording_announce(flight->recording,
                           "this is the last slow frame that is saved; --saves allows more.");
    }
}

static void end_saving(Flight *flight, int failure) {
    Saver *saver = &flight->saver;
    if (failure) {
        recording_announce(flight->recording, "cannot write %s: %s.", saver->output.path,
                           strerror(failure));
        flight->recording->failed_saves++;
    } else {
        recording_announce(flight->recording, "saved %s: %s.", saver->output.path, saver->cause);
        flight->recording->save_count++;
    }
    saver->pid = 0;
}

static void await_saver(Flight *flight, int wait_flags) {
    int status = 0;
    if (flight->saver.pid && waitpid(flight->saver.pid, &status, wait_flags) != 0) {
        end_saving(flight, WIFEXITED(status) ? WEXITSTATUS(status) : EINTR);
    }
}

static void begin_saving(Flight *flight, int64_t now_ns) {
    Saver *saver = &flight->saver;
    Stretch stretch = flight->wanted;
    stretch.start_ns = larger(stretch.start_ns, flight->memory.past.start_ns);
    stretch.end_ns = smaller(now_ns, flight->recording->period.end_ns);
    flight->wanted.cause = NULL;
    saver->cause = stretch.cause;

    if (!output_open_numbered(&saver->output, &flight->arena, flight->stem, &flight->last_number)) {
        end_saving(flight, errno);
        return;
    }

    saver->pid = fork();
    if (saver->pid == 0) {
        _exit(flight_write(&flight->memory, flight->recording, stretch, saver->output.descriptor));
    }
    if (saver->pid < 0) {
        end_saving(flight, flight_write(&flight->memory, flight->recording, stretch,
                                        saver->output.descriptor));
    }
    close(saver->output.descriptor);
}

static void tick(void *self, int64_t now_ns) {
    Flight *flight = self;
    answer_slow_frame(flight);
    await_saver(flight, WNOHANG);
    int64_t due_ns =
        smaller(flight->wanted.end_ns, add_clamped(flight->recording->period.end_ns, SLACK));
    if (flight->wanted.cause && now_ns >= due_ns && !flight->saver.pid) {
        begin_saving(flight, now_ns);
    }

    int64_t oldest_ns =
        (flight->wanted.cause ? flight->wanted.start_ns : now_ns - flight->options->keep_ns) -
        SLACK;
    past_advance(&flight->memory.past, now_ns, oldest_ns);
    if (standing_has_grown(&flight->memory.standing)) {
        standing_weed(&flight->memory.standing, oldest_ns);
    }
}

static void finish(void *self) {
    Flight *flight = self;
    Recording *recording = flight->recording;
    answer_slow_frame(flight);
    if (recording->crash && recording_now(recording) < recording->period.end_ns) {
        flight_save_soon(flight, recording->crash);
    }

    await_saver(flight, 0);
    if (flight->wanted.cause) {
        begin_saving(flight, recording_now(recording));
        await_saver(flight, 0);
    }

    past_free(&flight->memory.past);
    array_free(&flight->memory.standing.rows);
    map_free(&flight->memory.states.last_uses);
    blobs_free(&flight->memory.blobs);
    arena_free(&flight->arena);
    free(flight);
}

const Companion flight_companion = {
    .start = start,
    .tick = tick,
    .see_row = see_row,
    .see_bulk = see_bulk,
    .see_blob = see_blob,
    .hold = hold,
    .finish = finish,
};
