#include "trace/outline.h"

enum {
    ENTRIES_PER_PART = 1024
};

static void write_part(Outline *outline, Appender *file) {
    ChunkHeader header = {.type = CHUNK_OUTLINE, .times = {0, outline->end_ns}};
    appender_put_list(file, header, &outline->unwritten);
    outline->unwritten.count = 0;
}

void outline_add(Outline *outline, Appender *file, IndexEntry entry) {
    array_add(&outline->unwritten, entry);
    if (outline->unwritten.count == ENTRIES_PER_PART) {
        write_part(outline, file);
    }
}

void outline_add_rows(Outline *outline, int lane, IndexEntry entry) {
    array_add(&outline->open_segments[lane], entry);
    outline->end_ns = larger(outline->end_ns, contents_latest_time(&entry.header));
}

void outline_end_segment(Outline *outline, Appender *file, int lane) {
    IndexEntries *chunks = &outline->open_segments[lane];
    ChunkHeader header = NO_CONTENTS;
    array_each (chunk, chunks) {
        contents_add(&header, &chunk->header);
        header.count += chunk->header.count;
    }

    memcpy(header.magic, CHUNK_MAGIC, sizeof header.magic);
    header.type = CHUNK_SEGMENT;
    header.table = chunks->items->header.table;
    header.chunk_count = (uint32_t)chunks->count;
    header.last_offset = array_last(chunks)->offset;
    header.header_checksum = chunk_header_checksum(&header);
    outline_add(outline, file, (IndexEntry){chunks->items->offset, header});
    chunks->count = 0;
}

// A short index needs none.
void outline_finish(Outline *outline, Appender *file) {
    if (file->lists.count == 0) {
        return;
    }

    for (int lane = 0; lane < LANE_COUNT; lane++) {
        array_each (chunk, &outline->open_segments[lane]) {
            outline_add(outline, file, *chunk);
        }
    }
    write_part(outline, file);
}

void outline_free(Outline *outline) {
    array_free(&outline->unwritten);
    for (int lane = 0; lane < LANE_COUNT; lane++) {
        array_free(&outline->open_segments[lane]);
    }
}
