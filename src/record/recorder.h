// The recorder's loop: it admits processes, empties their rings and gives the companions their
// turns. For the recorder's thread.
#pragma once

#include "record/drain.h"
#include "record/environment.h"
#include "record/output.h"
#include "record/program.h"
#include "record/recording.h"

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

// Returns when the program and every connected process have ended, or the user will wait no longer.
void recorder_run(Recorder *recorder);

// Completes the trace's account of the run, with how the program ended.
void recorder_conclude(Recorder *recorder, const char *ending);
