// The control socket, by which `strobo ctl` and the live page reach a running recording.
//
// It lies in the recording's private directory and takes packets. An asker connects, sends one
// Request and receives one Reply. Each side talks only to a process of its own user.
#pragma once

#include "base/error.h"
#include "wire/request.h"

#include <sys/socket.h>
#include <unistd.h>

#define CONTROL_SOCKET_NAME "control"

enum {
    MAX_LISTED_CONTEXTS = 128
};

// A device or context of a living process, or the process alone if it has none.
typedef struct {
    int64_t id; // in the `device` table, or 0
    int64_t process;
    int64_t frame_count; // the process's
    int32_t pid;
    char program[64];
    char api[16];
    char device[128];
} ListedContext;

typedef struct {
    bool done;
    Error message; // what was done, or why not

    int32_t recorder_pid;
    bool is_collecting;
    bool has_hud;
    uint32_t allowed_captures;
    uint32_t context_count;
    ListedContext contexts[MAX_LISTED_CONTEXTS];
} Reply;

static inline bool is_own_user(int connection) {
    struct ucred credentials;
    socklen_t size = sizeof credentials;
    return getsockopt(connection, SOL_SOCKET, SO_PEERCRED, &credentials, &size) == 0 &&
           credentials.uid == geteuid();
}
