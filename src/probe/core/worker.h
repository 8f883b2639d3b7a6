// The probe's one thread. It polls, so that the program's threads never pay for waking it.
#pragma once

#include "base/clock.h"

#include <stdbool.h>

// A job leaves the rest of its work for its next run after so long: fork() and exit() wait for it.
#define LONGEST_TURN (20 * MILLISECOND)

typedef struct Job Job;

// Belongs to the caller, who keeps it alive until worker_remove().
struct Job {
    // Must not wait for the GPU. True if work is under way, which keeps the polling brisk.
    // The last run, with `exiting`, is on the thread that calls exit().
    bool (*run)(void *context, bool exiting);
    void *context;
    Job *next;
};

// Starts the thread if need be. Jobs do not pass to the child of a fork.
void worker_add(Job *job);

// The job is not running when this returns. Not for use by a job.
void worker_remove(Job *job);
