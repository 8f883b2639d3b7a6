#include "remote/messenger.h"

#include "record/recording.h"

#include <sys/socket.h>

typedef struct {
    int socket;
    const char *control_path; // until it has been sent
} Messenger;

static void *start(Recording *recording, const void *settings, Error *error) {
    (void)error;
    Messenger *messenger = arena_new(&recording->arena, Messenger, 1);
    messenger->socket = ((const MessengerSettings *)settings)->socket;
    messenger->control_path = recording->control_path;
    return messenger;
}

static void tell(const Messenger *messenger, const char *text) {
    send(messenger->socket, text, strlen(text), MSG_NOSIGNAL | MSG_DONTWAIT);
}

static void tick(void *self, int64_t now_ns) {
    (void)now_ns;
    Messenger *messenger = self;
    if (messenger->control_path) {
        tell(messenger, messenger->control_path);
        messenger->control_path = NULL;
    }
}

static void hear(void *self, const char *news) {
    tick(self, 0);
    tell(self, news);
}

const Companion messenger_companion = {.start = start, .tick = tick, .hear = hear};
