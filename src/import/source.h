// The content of a file, a block at a time: unpacked if it is gzipped, without its byte-order mark,
// and as UTF-8 if the mark says UTF-16. One thread at a time.
#pragma once

#include "base/error.h"
#include "base/progress.h"

#include <stddef.h>

typedef struct Source Source;

typedef struct {
    const char *bytes; // valid until the next block
    size_t size;
} Block;

// Takes over the descriptor. `name` is for messages and must outlive the source.
Source *source_open(int descriptor, const char *name, Progress *progress);
void source_close(Source *source);

// The first block, terminated, for telling formats apart. Valid until the second is read.
const char *source_head(const Source *source);

// Empty at the end, and after a failure.
Block source_next(Source *source);

// Whether the packed data stopped before its end.
bool source_is_cut(const Source *source);

// False if reading failed, or was given up because the file expands beyond reason.
bool source_is_sound(const Source *source, Error *error);
