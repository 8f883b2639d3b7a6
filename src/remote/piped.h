// A child process whose standard input and output are pipes to its parent.
#pragma once

#include "base/error.h"

#include <sys/types.h>

typedef struct {
    pid_t pid;  // 0 in the child itself
    int input;  // to the child
    int output; // from it
} PipedChild;

// Returns in both processes, as fork() does. From then on, a broken pipe does not end the parent.
bool piped_fork(PipedChild *child, Error *error);

// Leaves -1 in its place.
void close_if_open(int *descriptor);
