// The temporary directory that a relay's recorder writes to, and the sending of its files. Traces
// only ever grow, so they are sent while they are written.
#pragma once

#include "base/arena.h"
#include "base/array.h"
#include "base/error.h"

#include <sys/types.h>

typedef struct {
    const char *path;
    off_t sent;
} OutgoingFile;

typedef struct {
    Arena *arena;
    const char *directory;
    Array(OutgoingFile) files;
} Outbox;

typedef enum {
    OUTBOX_SENT_ALL,
    OUTBOX_HAS_MORE,
    OUTBOX_LINK_BROKEN,
} OutboxProgress;

bool outbox_open(Outbox *outbox, Arena *arena, Error *error);

// Sends one piece of each file that has grown.
OutboxProgress outbox_send(Outbox *outbox, int link);

// Sends what the files hold by now. False if the link is broken.
bool outbox_catch_up(Outbox *outbox, int link);

// Removes the directory and all in it.
void outbox_close(Outbox *outbox);
