// The user's ssh as a child process. For a process's only thread.
#pragma once

#include "remote/piped.h"

// Of its exit statuses. Others are the remote command's.
enum {
    SSH_NOT_INSTALLED = 254,
    SSH_FAILED = 255,
};

typedef struct {
    PipedChild child;
    int signals; // a signalfd of those that would end this process, and which ssh is deaf to
} Ssh;

// `command` is for the shell on `host`.
bool ssh_start(Ssh *ssh, const char *host, const char *command, Error *error);

// Hangs up, and returns ssh's exit status.
int ssh_finish(Ssh *ssh);
