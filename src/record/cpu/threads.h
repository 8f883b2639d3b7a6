// Follows one process's threads from state to state, and turns that into observations. One thread
// at a time.
#pragma once

#include "record/cpu/events.h"
#include "record/cpu/observation.h"

typedef struct {
    pid_t tid;
    ObservationKind state;
    int64_t since_ns;
    CodeSites sites;   // where it waits
    int64_t looked_ns; // when those were read; 0 if they are yet to be
} WatchedThread;

typedef struct {
    Id id;
    CodeMap code;
    Array(WatchedThread) threads;
    Observations *seen;
} WatchedProcess;

// Takes in the threads that it has already.
void process_watch(WatchedProcess *process, CodeFiles *files, int64_t now_ns);

// For switches and exits, which must come in the order of their times.
void process_take_switch(WatchedProcess *process, const KernelReport *report);

// Due when every switch up to that time has been taken. Reads the stacks of new sleepers, and
// reports states that have lasted long.
void process_look_around(WatchedProcess *process, int64_t now_ns);

void process_report_name(WatchedProcess *process, pid_t tid, const char *name);

// Ends its threads' states, and frees what it holds.
void process_forget(WatchedProcess *process, int64_t now_ns);
