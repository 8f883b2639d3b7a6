// The inside of a Model, for the files of this folder.
#pragma once

#include "base/map.h"
#include "model/id_index.h"
#include "model/scope.h"
#include "model/surfaces.h"
#include "trace/segments.h"

typedef struct {
    bool loaded;
    Bytes bytes;
    size_t count;
    IdIndex rows_by_id; // filled on the first search
} LoadedTable;

// What goes with the `frame` table.
typedef struct {
    Surfaces surfaces;
    Array(Id) ids;     // of the rows, which are too large to search quickly
    Map absorbed;      // for each, the id of the frame that it is part of
    Id last_absorbing; // the greatest id that stands for others besides itself
    size_t recent;     // the place of the last that was looked for
    bool measured;
    bool apart;           // their GPU times are all measured here, and no two overlap
    size_t nested_queues; // which those times leave out
    bool borrowed;        // all of this, and the table
} FrameIndex;

struct Model {
    char *name;
    Trace *trace;
    LoadedTable tables[TABLE_COUNT];
    FrameIndex frames;
    Map framed_segments; // the addresses of those whose events are known to have frames
};

// Takes over the trace. NULL for NULL.
Model *model_of(Trace *trace, const char *name);

// Whether the model changes a table's stored rows, so that a scan must go through model_rows().
bool model_reworks(TableId table);

// Fills the table with its rows as they are stored.
void model_load_as_stored(Model *model, TableId table);

// The table with its amendments applied. Frames are chosen, but not yet measured.
LoadedTable *model_load(Model *model, TableId table);

// Keeps only each process's frames from its best source, in order of id.
void frames_load(Model *model, LoadedTable *frames);

// For frames_find(): makes that frame the recent one, if there is one.
bool frames_search(FrameIndex *index, Id id);

// NULL if there is none. Quickest for frames that are asked for in order.
static inline FrameRow *frames_find(Model *model, Id id) {
    FrameIndex *index = &model->frames;
    index->recent += index->recent + 1 < index->ids.count && index->ids.items[index->recent] < id;
    bool is_recent = id && index->ids.count && index->ids.items[index->recent] == id;
    return is_recent || frames_search(index, id)
               ? (FrameRow *)model->tables[TABLE_FRAME].bytes.items + index->recent
               : NULL;
}

// The id of the frame that a stored id stands for, or 0.
static inline Id frames_resolve(Model *model, Id stored) {
    if (!model->tables[TABLE_FRAME].loaded) {
        model_load(model, TABLE_FRAME);
    }
    return frames_find(model, stored) ? stored
                                      : (Id)map_get(&model->frames.absorbed, (uint64_t)stored);
}

// The scan, with its frames widened to the stored ids that stand for them.
Scan frames_as_stored(const Model *model, Scan scan);

// Fills in `gpu_busy_ns` where the trace does not give it.
void frames_measure(Model *model, LoadedTable *frames);

// The time that a scope's work covers, if its frames' GPU times just add up to that.
bool frames_add_up(const EventScope *scope, int64_t *busy_ns);

void surfaces_free(Surfaces *surfaces);

// False only if the segment has none of the scope's events of those kinds.
bool scope_meets(const EventScope *scope, const Segment *segment, uint32_t kinds);

// Reads a part of the segment's digest, unless it has none, or the time of a scope that is not
// asked `quickly` cuts the segment.
bool scope_read_part(const EventScope *scope, Segment *segment, DigestPart part, Bytes *rows);
