// What the machine and the recording are, for the `meta` table.
#pragma once

#include "record/record.h"
#include "trace/writer.h"

void write_system(TraceWriter *writer);
void write_options(TraceWriter *writer, const RecordOptions *options);

// What lets traces be put on one clock: the host clock's reading at time 0, which clock that is,
// and how far the time of day is ahead of it.
void write_clock(TraceWriter *writer, int64_t start_ns);
