// Writes the outline of a long index, which trace/index.h explains. For trace/writer.c. Zero is
// empty.
#pragma once

#include "trace/appender.h"
#include "trace/digest/digest.h"

typedef struct {
    IndexEntries unwritten;
    IndexEntries open_segments[LANE_COUNT]; // the chunks of each
    int64_t end_ns;
} Outline;

// For any chunk but one of rows.
void outline_add(Outline *outline, Appender *file, IndexEntry entry);

void outline_add_rows(Outline *outline, int lane, IndexEntry entry);

// Due before the segment's digest is added.
void outline_end_segment(Outline *outline, Appender *file, int lane);

// Due before appender_finish().
void outline_finish(Outline *outline, Appender *file);
void outline_free(Outline *outline);
