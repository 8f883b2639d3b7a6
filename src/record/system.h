// What the machine and the recording are, for the `meta` table.
#pragma once

#include "record/record.h"
#include "trace/writer.h"

void write_system(TraceWriter *writer);
void write_options(TraceWriter *writer, const RecordOptions *options);
