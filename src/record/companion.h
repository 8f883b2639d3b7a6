// A part that runs in the recorder beside a recording, such as the counters or the HUD's feed.
//
// Every function is called on the recorder's thread, which also empties the rings: none may block.
// All but `start` may be NULL.
#pragma once

#include "base/error.h"
#include "record/lexicon.h"
#include "wire/request.h"
#include "wire/schema.h"

typedef struct Recording Recording;
typedef struct Peer Peer;

typedef struct {
    // Before the program starts, with signals blocked. Returns the `self` of the other functions;
    // NULL fails the recording, and must set `error`.
    void *(*start)(Recording *recording, const void *settings, Error *error);

    // The probe waits while its process joins, so its channel can be set up first. The peer is
    // valid until it has left.
    void (*join)(void *self, Peer *peer);
    void (*leave)(void *self, Peer *peer);

    // Every few milliseconds, with the time from the trace's start.
    void (*tick)(void *self, int64_t now_ns);

    // Each row and blob that anyone writes, as in the trace, even when no file takes it. These must
    // not write rows themselves. The rows of a BULKY table may come in bulk instead.
    void (*see_row)(void *self, TableId table, const void *row);
    void (*see_bulk)(void *self, TableId table, const void *rows, size_t count);
    void (*see_blob)(void *self, uint64_t hash, const void *bytes, size_t size);

    // Before a weeding: adds the texts whose numbers it keeps for long.
    void (*hold)(void *self, Holdings *holdings);

    // Carries out a REQUEST_HUD, whose `name` is terminated.
    bool (*steer_hud)(void *self, const Request *request, Error *error);

    // A sentence that the user is told, such as that a snapshot was taken.
    void (*hear)(void *self, const char *news);

    // After every process has left. May still write rows.
    void (*finish)(void *self);
} Companion;

// A companion that a recording is to have. `settings` must outlive the recording.
typedef struct {
    const Companion *companion;
    const void *settings;
} Invitation;
