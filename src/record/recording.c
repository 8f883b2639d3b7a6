#include "record/recording.h"

#include "base/clock.h"
#include "record/control/listener.h"
#include "record/control/protocol.h"

static void see_row(void *context, TableId table, const void *row) {
    Recording *recording = context;
    tell_companions(recording, see_row, table, row);
    recording->lexicon.additions += (table_schemas[table].traits & INTERNED) != 0;

    if (period_keeps(&recording->period, table, row)) {
        recording->event_count += table == TABLE_EVENT;
        spool_add_row(recording->spool, table, row);
    }
}

static void see_bulk(void *context, TableId table, const void *rows, size_t count) {
    Recording *recording = context;
    tell_companions(recording, see_bulk, table, rows, count);
    spool_add_bulk(recording->spool, table, rows, count);
}

static void see_text(void *context, Text text, const char *bytes, size_t length) {
    Recording *recording = context;
    lexicon_add_copy(&recording->lexicon, text, bytes, length);
    spool_add_text(recording->spool, bytes, length);
}

static void see_blob(void *context, uint64_t hash, const void *bytes, size_t size) {
    Recording *recording = context;
    tell_companions(recording, see_blob, hash, bytes, size);
    spool_add_blob(recording->spool, hash, bytes, size);
}

static bool invite(Recording *recording, Invitation invitation, Error *error) {
    void *self = invitation.companion->start(recording, invitation.settings, error);
    if (self) {
        array_add(&recording->guests, (Guest){invitation.companion, self});
    }
    return self;
}

bool recording_open(Recording *recording, Error *error) {
    const RecordOptions *options = recording->options;
    recording->start_ns = clock_now();
    recording->control_path =
        arena_format(&recording->arena, "%s/" CONTROL_SOCKET_NAME, recording->directory);
    recording->period = period_of(options->delay_ns, options->duration_ns);
    recording->spool = options->no_file ? NULL : spool_start(recording->output->descriptor);
    recording->lexicon.is_for_file = !options->no_file;
    recording->writer = trace_writer_create(-1);
    trace_writer_watch(recording->writer,
                       &(TraceWatcher){recording, see_row, see_bulk, see_text, see_blob});

    if ((options->flight.keep_ns &&
         !invite(recording, (Invitation){&flight_companion, &options->flight}, error)) ||
        !invite(recording, (Invitation){&listener_companion, NULL}, error)) {
        return false;
    }
    array_each (invitation, &options->invitations) {
        if (!invite(recording, *invitation, error)) {
            return false;
        }
    }
    return true;
}

// The first to come go last, and so see what the others write as they finish.
static void finish_companions(Recording *recording) {
    while (recording->guests.count) {
        Guest guest = recording->guests.items[--recording->guests.count];
        if (guest.companion->finish) {
            guest.companion->finish(guest.self);
        }
    }
}

void recording_finish_file(Recording *recording) {
    spool_finish(recording->spool, &recording->failure);
    recording->spool = NULL;
}

bool recording_close(Recording *recording, Error *error) {
    finish_companions(recording);
    recording_finish_file(recording);
    trace_writer_close(recording->writer, error);
    *error = recording->failure;

    period_free(&recording->period);
    array_free(&recording->peers);
    array_free(&recording->guests);
    lexicon_free(&recording->lexicon);
    arena_free(&recording->arena);
    return !*error->cause;
}

void *recording_companion(const Recording *recording, const Companion *companion) {
    array_each (guest, &recording->guests) {
        if (guest->companion == companion) {
            return guest->self;
        }
    }
    return NULL;
}

int64_t recording_now(const Recording *recording) {
    return clock_now() - recording->start_ns;
}

void recording_weed(Recording *recording) {
    Lexicon *lexicon = &recording->lexicon;
    if (!lexicon_has_grown(lexicon)) {
        return;
    }

    Holdings holdings = lexicon_holdings(lexicon);
    tell_companions(recording, hold, &holdings);
    lexicon_weed(lexicon, &holdings);
    map_free(&holdings.texts);
    if (!recording->spool) {
        trace_forget_interned_rows(recording->writer);
    }

    array_each (peer, &recording->peers) {
        (*peer)->channel->control.epoch = lexicon->epoch;
    }
}

const char *recording_text(const Recording *recording, Text text) {
    return lexicon_read(&recording->lexicon, text);
}

void recording_announce(Recording *recording, const char *format, ...) {
    Arena arena = {0};
    va_list arguments;
    va_start(arguments, format);
    const char *news = arena_format_list(&arena, format, arguments);
    va_end(arguments);

    recording->options->tell_user(news);
    tell_companions(recording, hear, news);
    arena_free(&arena);
}
