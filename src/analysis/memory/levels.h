// How many objects are alive over time, and how many bytes they hold. Zero is empty.
#pragma once

#include "base/array.h"

#include <stdint.h>

typedef struct {
    int64_t time_ns;
    int64_t bytes;
} Change;

typedef Array(Change) Changes;

typedef struct {
    Changes births;
    Changes deaths;
} Levels;

// `end_ns` and `size` may be MISSING.
void levels_add(Levels *levels, int64_t start_ns, int64_t end_ns, int64_t size);
void levels_free(Levels *levels);

// One quantity over a stretch of time, both ends included.
typedef struct {
    int64_t last;
    int64_t least;
    int64_t most;
} Swing;

typedef struct {
    Swing count;
    Swing bytes;
    int64_t peak_ns; // when the bytes first were at their most
} Level;

// Fills one Level for each of the rising `times`, for the stretch since the time before. The first
// is of that moment alone. Changes at one and the same time count as one.
void levels_sample(Levels *levels, const int64_t *times, size_t count, Level *samples);
