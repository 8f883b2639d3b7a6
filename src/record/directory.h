// A recording's private directory, and the sockets in it.
#pragma once

#include "base/arena.h"
#include "base/error.h"

// Where a private directory may be, as the items of an array. The first two may be NULL.
#define PRIVATE_PARENTS getenv("XDG_RUNTIME_DIR"), getenv("TMPDIR"), "/tmp", "/dev/shm"
#define PRIVATE_PREFIX "strobo-"

// Only its user can enter it. Its path is short, and has no colon or space. NULL on failure.
const char *make_private_directory(Arena *arena, Error *error);

// Removes a directory and the files in it. `path` may be NULL.
void remove_directory(const char *path);

// A socket of that type which never blocks, or -1.
int listen_at(const char *path, int type, Error *error);
