#include "record/control/client.h"

#include "base/parse.h"
#include "record/directory.h"
#include "wire/channel.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <sys/un.h>

enum {
    PATIENCE_SECONDS = 10
};

static bool exchange(int connection, const char *path, const Request *request, Reply *reply,
                     Error *error) {
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "%s", path);
    struct timeval patience = {.tv_sec = PATIENCE_SECONDS};
    setsockopt(connection, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
    setsockopt(connection, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);

    if (connect(connection, (struct sockaddr *)&address, sizeof address) != 0 ||
        !is_own_user(connection)) {
        return fail(error, "the recording has ended, or is another user's.");
    }
    ssize_t size = send(connection, request, sizeof *request, MSG_NOSIGNAL) < 0
                       ? -1
                       : recv(connection, reply, sizeof *reply, MSG_TRUNC);
    if (size <= 0) {
        return fail(error, "the recording does not answer.");
    }
    return (size == sizeof *reply && reply->context_count <= MAX_LISTED_CONTEXTS) ||
           fail(error, "the recording was started by another version of Strobo.");
}

bool control_ask(const char *socket_path, const Request *request, Reply *reply, Error *error) {
    int connection = socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0);
    if (connection < 0) {
        return fail(error, "cannot reach the recording: %s.", strerror(errno));
    }
    bool answered = exchange(connection, socket_path, request, reply, error);
    close(connection);

    if (answered && !reply->done) {
        *error = reply->message;
    }
    return answered && reply->done;
}

static bool is_known(const RunningRecordings *found, const Reply *state) {
    array_each (recording, found) {
        if (recording->state->recorder_pid == state->recorder_pid) {
            return true;
        }
    }
    return false;
}

static void try_directory(Arena *arena, const char *directory, RunningRecordings *found) {
    const char *enclosing = getenv(SOCKET_VARIABLE);
    RunningRecording recording = {
        .socket_path = arena_format(arena, "%s" CONTROL_SOCKET_NAME, directory),
        .state = arena_new(arena, Reply, 1),
        .is_ours = enclosing && starts_with(enclosing, directory),
    };
    if (control_ask(recording.socket_path, &(Request){.kind = REQUEST_LIST}, recording.state,
                    &(Error){0}) &&
        !is_known(found, recording.state)) {
        array_add(found, recording);
    }
}

static void search(Arena *arena, const char *parent, RunningRecordings *found) {
    DIR *entries = parent ? opendir(parent) : NULL;
    if (!entries) {
        return;
    }
    for (const struct dirent *entry; (entry = readdir(entries));) {
        if (starts_with(entry->d_name, PRIVATE_PREFIX)) {
            try_directory(arena, arena_format(arena, "%s/%s/", parent, entry->d_name), found);
        }
    }
    closedir(entries);
}

RunningRecordings find_recordings(Arena *arena) {
    RunningRecordings found = {0};
    const char *parents[] = {PRIVATE_PARENTS};
    for (size_t index = 0; index < COUNT_OF(parents); index++) {
        search(arena, parents[index], &found);
    }
    return found;
}
