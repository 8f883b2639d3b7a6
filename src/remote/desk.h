// The control socket of a recording on another machine, as it appears on the workstation. Requests
// from `strobo ctl` and the live page go over the link, one at a time.
#pragma once

#include "remote/link.h"

typedef struct {
    const char *directory;
    const char *path;
    int listener;
    int asker; // who waits for a reply, or -1
} Desk;

// desk_close() is due even after a failure.
bool desk_open(Desk *desk, Arena *arena, Error *error);
void desk_close(Desk *desk);

// When the listener is readable and nobody is waiting.
void desk_take_request(Desk *desk, int link);
void desk_give_reply(Desk *desk, const LinkMessage *message);

// The relay's part: asks its recorder, and sends the reply. False if the link is broken.
bool desk_answer(const char *control_path, const LinkMessage *message, int link);
