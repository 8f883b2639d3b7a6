// Runs a program under the probe and writes its trace.
#pragma once

#include "base/arena.h"
#include "base/array.h"
#include "base/error.h"
#include "base/range.h"
#include "record/companion.h"
#include "record/flight/flight.h"
#include "wire/channel.h"

typedef struct {
    char **program;     // the program and its arguments, ending with NULL
    const char *output; // NULL for a new file named after the program and the time
    bool no_file;       // only the companions see the rows
    Detail detail;
    bool draws_on_demand;
    Range frames;
    Capture capture;
    const char *frame_label;
    bool stacks;
    bool container; // the program may see no more of this machine than our private directory
    bool no_d3d_markers;
    const char *operators; // as --operators takes it; NULL for no Python hook
    int64_t delay_ns;
    int64_t duration_ns; // 0 for as long as the program runs
    FlightOptions flight;
    Array(Invitation) invitations;
    void (*tell_user)(const char *news);
} RecordOptions;

// Whether only a HUD takes them: there is neither a file nor a flight recorder.
static inline bool keeps_no_rows(const RecordOptions *options) {
    return options->no_file && !options->flight.keep_ns;
}

typedef enum {
    RECORD_NOT_SET_UP,  // the program was not tried
    RECORD_NOT_STARTED, // it could not be run
    RECORD_TRACE_FAILED,
    RECORD_DONE,
} RecordOutcome;

typedef struct {
    RecordOutcome outcome; // `error` is set for all but RECORD_DONE
    int status;            // the program's, as a shell would give it
    const char *path;
    bool kept_older_file; // the program failed before any GPU call, so nothing was replaced
    int64_t process_count;
    int64_t mismatched_probes;
    int64_t event_count;
    int64_t capture_count; // images and shader profiles
    int64_t save_count;    // the files that the flight recorder wrote
} RecordResult;

// Returns when the program and every connected process have ended. Takes over the signals that end
// a process, so it is for a process's only thread. The result's text lives in `arena`.
RecordResult record(Arena *arena, const RecordOptions *options, Error *error);
