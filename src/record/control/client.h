// The asking end of the control socket. Safe from any thread.
#pragma once

#include "base/arena.h"
#include "base/array.h"
#include "record/control/protocol.h"

// False if there was no reply, and also if the request was refused.
bool control_ask(const char *socket_path, const Request *request, Reply *reply, Error *error);

typedef struct {
    const char *socket_path;
    Reply *state;
    bool is_ours; // this process runs inside it
} RunningRecording;

typedef Array(RunningRecording) RunningRecordings;

// Those of this user. The caller frees the array; the rest lives in `arena`.
RunningRecordings find_recordings(Arena *arena);
