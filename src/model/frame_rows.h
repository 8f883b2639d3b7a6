// Reads the frames as they were stored, and lists their ids. For the files of this folder.
#pragma once

#include "model/loaded.h"

// What is true of all of them. It is found on the way, since millions of rows take long to go
// through again.
typedef struct {
    bool in_order;
    bool one_source;
    bool without_gpu_time;
} FrameTraits;

FrameTraits frames_read(Model *model, LoadedTable *frames);

// Lists the ids anew, after a change to the rows.
FrameTraits frames_list_again(Model *model, const LoadedTable *frames);
