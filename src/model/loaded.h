// The inside of a Model, for the files of this folder.
#pragma once

#include "base/map.h"
#include "model/id_index.h"
#include "model/model.h"

typedef struct {
    bool loaded;
    Bytes bytes;
    size_t count;
    IdIndex rows_by_id; // filled on the first search
} LoadedTable;

struct Model {
    char *name;
    Trace *trace;
    LoadedTable tables[TABLE_COUNT];

    bool frames_measured;
    Map real_frames;         // for each stored frame id, the id of the frame that it is part of
    Id last_absorbing_frame; // the greatest id that stands for others besides itself
};

// Whether the model changes a table's stored rows, so that a scan must go through model_rows().
bool model_reworks(TableId table);

// The table with its amendments applied. Frames are chosen, but not yet measured.
LoadedTable *model_load(Model *model, TableId table);

// Keeps only each process's frames from its best source, and fills `real_frames`.
void frames_choose(Model *model, LoadedTable *frames);

// Fills in `gpu_busy_ns` where the trace does not give it.
void frames_measure(Model *model, LoadedTable *frames);
