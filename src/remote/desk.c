#include "remote/desk.h"

#include "record/control/client.h"
#include "record/directory.h"
#include "remote/piped.h"

#include <poll.h>

enum {
    PATIENCE_MS = 1000
};

_Static_assert(sizeof(Reply) <= LINK_MAX_PAYLOAD, "a reply is one message");

bool desk_open(Desk *desk, Arena *arena, Error *error) {
    *desk = (Desk){.directory = make_private_directory(arena, error), .listener = -1, .asker = -1};
    if (desk->directory) {
        desk->path = arena_format(arena, "%s/" CONTROL_SOCKET_NAME, desk->directory);
        desk->listener = listen_at(desk->path, SOCK_SEQPACKET, error);
    }
    return desk->listener >= 0;
}

void desk_close(Desk *desk) {
    close_if_open(&desk->asker);
    close_if_open(&desk->listener);
    remove_directory(desk->directory);
}

void desk_take_request(Desk *desk, int link) {
    Request request;
    desk->asker = accept4(desk->listener, NULL, NULL, SOCK_CLOEXEC);
    bool asked = desk->asker >= 0 && is_own_user(desk->asker) &&
                 poll(&(struct pollfd){.fd = desk->asker, .events = POLLIN}, 1, PATIENCE_MS) > 0 &&
                 recv(desk->asker, &request, sizeof request, MSG_TRUNC) == sizeof request;

    if (!asked || !link_send(link, LINK_REQUEST, &request, sizeof request)) {
        close_if_open(&desk->asker);
    }
}

#define TERMINATE(text) ((text)[sizeof(text) - 1] = '\0')

// Askers trust a reply as they would one from this machine.
static void make_local(Reply *reply) {
    reply->recorder_pid = getpid();
    TERMINATE(reply->message.cause);
    TERMINATE(reply->message.cure);
    for (size_t index = 0; index < MAX_LISTED_CONTEXTS; index++) {
        TERMINATE(reply->contexts[index].program);
        TERMINATE(reply->contexts[index].api);
        TERMINATE(reply->contexts[index].device);
    }
}

void desk_give_reply(Desk *desk, const LinkMessage *message) {
    Reply reply;
    if (desk->asker >= 0 && message->size == sizeof reply) {
        memcpy(&reply, message->payload, sizeof reply);
        make_local(&reply);
        send(desk->asker, &reply, sizeof reply, MSG_NOSIGNAL | MSG_DONTWAIT);
    }
    close_if_open(&desk->asker);
}

bool desk_answer(const char *control_path, const LinkMessage *message, int link) {
    Request request;
    Reply reply = {0};
    Error error = {0};
    memcpy(&request, message->payload, sizeof request);

    if (message->size != sizeof request) {
        error_set_cause(&reply.message, "the other machine has another version of Strobo.");
    } else if (!control_ask(control_path, &request, &reply, &error)) {
        reply.message = error;
    }
    return link_send(link, LINK_REPLY, &reply, sizeof reply);
}
