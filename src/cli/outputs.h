// The files that a command writes. None takes an older file's place until all are written, and
// neither a failure nor Ctrl+C leaves any behind. One set at a time, in a command with one thread.
#pragma once

#include "cli/command.h"
#include "record/output.h"

typedef struct {
    Invocation *invocation;
    const char *content; // what messages call it, such as "trace"
    Array(Output) files;
    const char *made_folder; // NULL unless it is new
} Outputs;

// outputs_finish() is then due.
void outputs_begin(Outputs *outputs, Invocation *invocation, const char *content);

// One that is there already will do. Any other failure shows when a file is opened in it.
void outputs_make_folder(Outputs *outputs, const char *path);

// Valid until the next call; NULL on failure. The caller closes its descriptor.
Output *outputs_open(Outputs *outputs, const char *path);

// Puts the files in place if they were all written, and else removes them.
bool outputs_finish(Outputs *outputs, bool written);
