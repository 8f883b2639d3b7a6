// Writes a trace. One thread at a time.
//
// After the first failed write everything is still accepted and quietly discarded, so that a
// recording can run to its end; trace_writer_close() then reports the failure.
#pragma once

#include "base/error.h"
#include "wire/schema.h"

typedef struct TraceWriter TraceWriter;

// Starts a trace in an empty file. The descriptor stays the caller's. With -1 there is no file, and
// only a watcher sees what is written.
TraceWriter *trace_writer_create(int descriptor);

// Sees what is written, as it comes. Texts come once each, in the order of their numbers.
typedef struct {
    void *context;
    void (*see_row)(void *context, TableId table, const void *row);
    void (*see_bulk)(void *context, TableId table, const void *rows, size_t count);
    void (*see_text)(void *context, Text text, const char *bytes, size_t length);
    void (*see_blob)(void *context, uint64_t hash, const void *bytes, size_t size);
} TraceWatcher;

void trace_writer_watch(TraceWriter *writer, const TraceWatcher *watcher);

// The number that stands for a text in rows; 0 for NULL. A text ends at its first zero byte.
Text trace_text(TraceWriter *writer, const char *text);
Text trace_text_sized(TraceWriter *writer, const char *bytes, size_t length);

// Gives the text the next number, and does not remember it: the caller sees to repeats.
Text trace_add_text(TraceWriter *writer, const char *bytes, size_t length);

// For a writer without a file: its watcher is to see each interned row again when that next comes.
void trace_forget_interned_rows(TraceWriter *writer);

void trace_write_row(TraceWriter *writer, TableId table, const void *row);

// For a BULKY table, and far quicker than a row at a time.
void trace_write_bulk(TraceWriter *writer, TableId table, const void *rows, size_t count);

// As in trace_write(writer, &(SnapshotRow){.name = name, .time_ns = now}).
#define trace_write(writer, ...) trace_write_row(writer, TABLE_OF_ROW(__VA_ARGS__), __VA_ARGS__)

__attribute__((format(printf, 3, 4))) void trace_write_meta(TraceWriter *writer, const char *key,
                                                            const char *format, ...);

// A sentence for the user about the whole trace.
void trace_write_notice(TraceWriter *writer, int64_t time_ns, const char *topic,
                        const char *message);

// Stores a blob, unless one with that hash is in the trace already.
void trace_write_blob(TraceWriter *writer, uint64_t hash, const void *bytes, size_t size);

// Hands all that is buffered to the kernel, where it survives this process.
void trace_flush(TraceWriter *writer);

// The errno of the first failed write, or 0.
int trace_writer_failure(const TraceWriter *writer);

// Finishes the file and frees the writer. False if any write failed, with errno set.
bool trace_writer_close(TraceWriter *writer, Error *error);
