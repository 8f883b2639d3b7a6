// The files that arrive from a relay: a trace, or else a flight recorder's numbered ones. They are
// named here, as if they had been recorded here.
#pragma once

#include "record/output.h"
#include "record/record.h"

typedef struct {
    const char *origin; // its path on the other machine, once it has begun to arrive
    Output output;
} IncomingFile;

typedef struct {
    Arena *arena;
    const char *stem; // of numbered files; NULL if there is one trace, which is then the first file
    int last_number;
    Array(IncomingFile) files;
    IncomingFile *chosen;
    Error failure; // nothing is written once it has a cause
} Inbox;

bool inbox_open(Inbox *inbox, Arena *arena, const RecordOptions *options, Error *error);

// Both set `failure` if they cannot do it.
void inbox_choose(Inbox *inbox, const char *origin);
void inbox_append(Inbox *inbox, const void *bytes, size_t size);

// A sentence from the other machine, with the paths that its files have here.
const char *inbox_translate(const Inbox *inbox, const char *news);

// Keeps or drops the trace as record() would, and completes `result`.
void inbox_close(Inbox *inbox, RecordResult *result, Error *error);
