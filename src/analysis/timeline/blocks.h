// The level-of-detail index over a trace's events, calls and zones.
//
// Stored rows are taken in blocks of about one chunk, and each block keeps its pieces merged into a
// few dozen cells. A window uses those wherever they are as fine as its own cells, and reads only
// the other blocks again, of which few fit in any window. One thread at a time.
#pragma once

#include "analysis/timeline/pieces.h"
#include "model/model.h"

typedef struct Block Block;
typedef Array(Block) Blocks;

// Reads every event, call and zone once.
Blocks blocks_build(Model *model);
void blocks_free(Blocks *blocks);

// Adds everything that touches the merger's span to it.
void blocks_merge(const Blocks *blocks, Model *model, Merger *merger);

// The band of a queue that shows a kind of event.
Band band_of_event(int64_t kind);
