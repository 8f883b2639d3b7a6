// The program as a child process, and the signals that reach the recorder while it runs.
#pragma once

#include "base/arena.h"
#include "base/error.h"

#include <signal.h>

typedef struct {
    pid_t pid;
    bool ended;
    int wait_status;
    int signals;      // a descriptor that is readable when program_poll() has news
    int interruption; // the last signal that asked the recording to end, or 0
    bool impatient;   // one came after the program had ended: wait for nobody else

    // As the recorder was given them, which is how the program gets them.
    sigset_t original_mask;
    struct sigaction original_child_action;
} Program;

// Holds back the signals that would end the recorder or fail its writes. Due before anything that
// must be cleaned up.
void program_prepare(Program *program);

// Returns 0, or the status that a shell gives for a program that it cannot start.
int program_start(Program *program, char **arguments, char **variables, Error *error);

// Notices the program's end, and passes on signals that were sent to the recorder alone.
void program_poll(Program *program);

// 128+N for a signal.
int program_status(const Program *program);

// Whether a signal ended it, other than one that asked the recording to end.
bool program_crashed(const Program *program);

// As in "exited with status 3".
const char *program_describe_end(const Program *program, Arena *arena);
