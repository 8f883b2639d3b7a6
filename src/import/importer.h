// What an importer works with. It reads a source to its end and writes the rows of a trace.
#pragma once

#include "import/source.h"
#include "trace/writer.h"

typedef struct {
    const char *name; // of the file, for messages
    Source *source;
    TraceWriter *writer;
    Error *error;
    Id last_id;
} Import;

static inline Id import_id(Import *import) {
    return ++import->last_id;
}

// Says what the reader must know about the file. Reports show it as a note.
__attribute__((format(printf, 2, 3))) void import_notice(Import *import, const char *format, ...);

// Records that the file ends early, so that no report takes it for whole.
void import_cut_short(Import *import, const char *what_is_lost);

// A file in $TMPDIR that goes when it is closed; -1 on failure.
int open_scratch_file(Error *error);

// Both are false.
bool refuse_unknown_file(Import *import);
bool refuse_gpu_profiler_file(Import *import);
