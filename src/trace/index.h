// Reads a closed file's index. For the files of this folder.
//
// A long index is not read when the file is opened. Its outline is, in which one entry stands for
// all the chunks of a segment, and a page is read only when such a segment's rows are wanted.
#pragma once

#include "trace/chunks.h"

// Lists the file's chunks, or if it may and can, their outline. False if it has no sound index.
bool index_load(ChunkFile *file, bool may_outline);

// The entries of the chunks that lie within those offsets, for an outlined file. The caller frees
// them.
IndexEntries index_between(ChunkFile *file, Bounds offsets);
