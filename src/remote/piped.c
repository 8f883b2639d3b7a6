#include "remote/piped.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

void close_if_open(int *descriptor) {
    if (*descriptor >= 0) {
        close(*descriptor);
    }
    *descriptor = -1;
}

bool piped_fork(PipedChild *child, Error *error) {
    int input[2] = {-1, -1};
    int output[2] = {-1, -1};
    bool has_pipes = pipe2(input, O_CLOEXEC) == 0 && pipe2(output, O_CLOEXEC) == 0;
    *child = (PipedChild){.pid = has_pipes ? fork() : -1, .input = input[1], .output = output[0]};

    if (child->pid < 0) {
        error_set_cause(error, "cannot start a process: %s.", strerror(errno));
    } else if (child->pid == 0) {
        dup2(input[0], STDIN_FILENO);
        dup2(output[1], STDOUT_FILENO);
    } else {
        signal(SIGPIPE, SIG_IGN);
    }

    close_if_open(&input[0]);
    close_if_open(&output[1]);
    if (child->pid <= 0) {
        close_if_open(&child->input);
        close_if_open(&child->output);
    }
    return child->pid >= 0;
}
