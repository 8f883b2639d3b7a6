#include "record/control/listener.h"

#include "base/clock.h"
#include "record/control/protocol.h"
#include "record/directory.h"
#include "record/steer.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>

#define POLL_PERIOD (30 * MILLISECOND)
#define PATIENCE (5 * SECOND)

typedef struct {
    int connection;
    int64_t since_ns;
} Asker;

typedef struct {
    Id id;
    pid_t pid;
    Text name;
    int64_t frame_count;
} Member;

typedef struct {
    Recording *recording;
    int socket;
    int64_t polled_ns;
    Array(Asker) askers;
    Error *news; // the reply that is being made, if any

    Array(Member) members;
    Array(DeviceRow) devices; // the living ones
} Listener;

static void *start(Recording *recording, const void *settings, Error *error) {
    (void)settings;
    const char *path =
        arena_format(&recording->arena, "%s/" CONTROL_SOCKET_NAME, recording->directory);
    int bound = listen_at(path, SOCK_SEQPACKET, error);
    if (bound < 0) {
        return NULL;
    }

    Listener *listener = allocate(1, sizeof *listener);
    *listener = (Listener){.recording = recording, .socket = bound};
    return listener;
}

static Member *find_member(const Listener *listener, Id id) {
    array_each (member, &listener->members) {
        if (member->id == id) {
            return member;
        }
    }
    return NULL;
}

static void join(void *self, Peer *peer) {
    array_add(&((Listener *)self)->members, (Member){.id = peer_process(peer), .pid = peer->pid});
}

static void forget_devices(Listener *listener, Id device_or_process) {
    size_t kept = 0;
    array_each (device, &listener->devices) {
        if (device->id != device_or_process && device->process != device_or_process) {
            listener->devices.items[kept++] = *device;
        }
    }
    listener->devices.count = kept;
}

static void leave(void *self, Peer *peer) {
    Listener *listener = self;
    Member *member = find_member(listener, peer_process(peer));
    if (member) {
        *member = listener->members.items[--listener->members.count];
    }
    forget_devices(listener, peer_process(peer));
}

static void see_row(void *self, TableId table, const void *row) {
    Listener *listener = self;
    if (table == TABLE_FRAME) {
        Member *member = find_member(listener, ((const FrameRow *)row)->process);
        if (member) {
            member->frame_count++;
        }
    } else if (table == TABLE_PROCESS) {
        Member *member = find_member(listener, ((const ProcessRow *)row)->id);
        if (member) {
            member->name = ((const ProcessRow *)row)->name;
        }
    } else if (table == TABLE_DEVICE) {
        array_add(&listener->devices, *(const DeviceRow *)row);
    } else if (table == TABLE_RETIRE) {
        forget_devices(listener, ((const RetireRow *)row)->object);
    }
}

static void hold(void *self, Holdings *holdings) {
    const Listener *listener = self;
    array_each (member, &listener->members) {
        holdings_add(holdings, member->name);
    }
    array_each (device, &listener->devices) {
        holdings_add(holdings, device->api);
        holdings_add(holdings, device->name);
    }
}

static void hear(void *self, const char *news) {
    Error *message = ((Listener *)self)->news;
    if (message) {
        error_set_cause(message, "%s", news);
    }
}

static void copy_text(const Recording *recording, Text text, char *buffer, size_t size) {
    const char *known = recording_text(recording, text);
    snprintf(buffer, size, "%s", known ? known : "");
}

static void list_context(const Recording *recording, const Member *member, const DeviceRow *device,
                         Reply *reply) {
    if (reply->context_count == MAX_LISTED_CONTEXTS) {
        return;
    }

    ListedContext *listed = &reply->contexts[reply->context_count++];
    listed->id = device->id;
    listed->process = member->id;
    listed->frame_count = member->frame_count;
    listed->pid = member->pid;
    copy_text(recording, member->name, listed->program, sizeof listed->program);
    copy_text(recording, device->api, listed->api, sizeof listed->api);
    copy_text(recording, device->name, listed->device, sizeof listed->device);
}

static void list_contexts(const Listener *listener, Reply *reply) {
    array_each (member, &listener->members) {
        uint32_t count_before = reply->context_count;
        array_each (device, &listener->devices) {
            if (device->process == member->id) {
                list_context(listener->recording, member, device, reply);
            }
        }
        if (reply->context_count == count_before) {
            list_context(listener->recording, member, &(DeviceRow){0}, reply);
        }
    }
}

static void answer(Listener *listener, int connection, const Request *request, bool is_whole) {
    Recording *recording = listener->recording;
    Reply *reply = allocate(1, sizeof *reply);

    listener->news = &reply->message;
    reply->done =
        is_whole && (request->kind == REQUEST_LIST || steer(recording, request, &reply->message));
    listener->news = NULL;

    reply->recorder_pid = getpid();
    reply->is_collecting = is_collecting(recording, &(Error){0});
    reply->has_hud = hud_guest(recording);
    reply->allowed_captures = recording->options->capture.allowed;
    list_contexts(listener, reply);
    send(connection, reply, sizeof *reply, MSG_NOSIGNAL | MSG_DONTWAIT);
    free(reply);
}

// False while its request is yet to come.
static bool serve(Listener *listener, Asker asker, int64_t now_ns) {
    Request request;
    ssize_t size = recv(asker.connection, &request, sizeof request, MSG_DONTWAIT | MSG_TRUNC);
    if (size > 0) {
        answer(listener, asker.connection, &request, size == sizeof request);
    }
    return size >= 0 || errno != EAGAIN || now_ns - asker.since_ns > PATIENCE;
}

static void tick(void *self, int64_t now_ns) {
    Listener *listener = self;
    if (now_ns - listener->polled_ns < POLL_PERIOD) {
        return;
    }
    listener->polled_ns = now_ns;

    // Accepting costs the kernel a socket even when nobody is there.
    struct pollfd waiting = {.fd = listener->socket, .events = POLLIN};
    for (int connection; poll(&waiting, 1, 0) > 0 &&
                         (connection = accept4(listener->socket, NULL, NULL, SOCK_CLOEXEC)) >= 0;) {
        if (is_own_user(connection)) {
            array_add(&listener->askers, (Asker){connection, now_ns});
        } else {
            close(connection);
        }
    }

    for (size_t index = listener->askers.count; index-- > 0;) {
        Asker *asker = &listener->askers.items[index];
        if (serve(listener, *asker, now_ns)) {
            close(asker->connection);
            *asker = listener->askers.items[--listener->askers.count];
        }
    }
}

static void finish(void *self) {
    Listener *listener = self;
    close(listener->socket);
    array_each (asker, &listener->askers) {
        close(asker->connection);
    }
    array_free(&listener->askers);
    array_free(&listener->members);
    array_free(&listener->devices);
    free(listener);
}

const Companion listener_companion = {
    .start = start,
    .join = join,
    .leave = leave,
    .tick = tick,
    .see_row = see_row,
    .hold = hold,
    .hear = hear,
    .finish = finish,
};
