// Writes a trace on a thread of its own, so that neither compression nor a slow disk keeps the
// rings waiting. The functions here are for the recorder's thread. They wait only when the backlog
// is full, and all but the first take NULL for no file.
#pragma once

#include "base/error.h"
#include "wire/schema.h"

typedef struct Spool Spool;

// The file has its header when this returns. The descriptor stays the caller's.
Spool *spool_start(int descriptor);

// As a TraceWatcher sees them: each text once, in the order of their numbers.
void spool_add_text(Spool *spool, const char *bytes, size_t length);
void spool_add_row(Spool *spool, TableId table, const void *row);
void spool_add_bulk(Spool *spool, TableId table, const void *rows, size_t count);
void spool_add_blob(Spool *spool, uint64_t hash, const void *bytes, size_t size);

// Has all that was added handed to the kernel, soon or before returning.
void spool_flush_soon(Spool *spool);
void spool_flush_now(Spool *spool);

bool spool_has_failed(const Spool *spool);

// Finishes the file, frees the spool, and returns what trace_writer_close() does.
bool spool_finish(Spool *spool, Error *error);
