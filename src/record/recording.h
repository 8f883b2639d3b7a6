// A recording under way, as the recorder's parts and its companions share it. For the recorder's
// thread alone.
#pragma once

#include "record/lexicon.h"
#include "record/output.h"
#include "record/peer.h"
#include "record/period.h"
#include "record/spool.h"
#include "trace/writer.h"

typedef struct {
    const Companion *companion;
    void *self;
} Guest;

struct Recording {
    const RecordOptions *options;
    const Output *output;
    TraceWriter *writer;      // takes rows with trace-wide ids, and times from `start_ns`
    int64_t start_ns;         // on the host clock
    const char *directory;    // private, and gone when the recording ends
    const char *control_path; // the control socket's, in that directory
    Spool *spool;             // to the file; NULL if there is none, or once it is finished
    Error failure;            // the file's
    Array(Peer *) peers;
    Period period;
    Array(Guest) guests;
    bool plots_counters; // the HUD does, at the moment
    int snapshot_count;
    int64_t event_count; // in the period
    int64_t save_count;
    int64_t failed_saves;
    const char *crash; // how the program ended, if a signal of its own did that
    Lexicon lexicon;
    Arena arena;
};

// Calls a function of each companion that has it.
#define tell_companions(recording, function, ...)                 \
    array_each (guest, &(recording)->guests) {                    \
        if (guest->companion->function) {                         \
            guest->companion->function(guest->self, __VA_ARGS__); \
        }                                                         \
    }

// Starts the writer and the companions. recording_close() is due even after a failure.
bool recording_open(Recording *recording, Error *error);

// After this, only the companions see what is written.
void recording_finish_file(Recording *recording);

// False if the trace could not be written.
bool recording_close(Recording *recording, Error *error);

// The `self` of that companion, or NULL if the recording has none such.
void *recording_companion(const Recording *recording, const Companion *companion);

// The time from the trace's start.
int64_t recording_now(const Recording *recording);

// Due now and then: frees the texts and states that neither probes nor companions still need.
void recording_weed(Recording *recording);

// NULL for 0. Valid until the next weeding.
const char *recording_text(const Recording *recording, Text text);

// Tells the user and the companions a sentence.
__attribute__((format(printf, 2, 3))) void recording_announce(Recording *recording,
                                                              const char *format, ...);
