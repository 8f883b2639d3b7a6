// Where one trace's times lie on another's clock. One thread at a time for each model.
#pragma once

#include "base/arena.h"
#include "model/model.h"

// From the best to the worst.
typedef enum {
    ALIGNED_BY_CLOCK,       // one boot of one machine
    ALIGNED_BY_COLLECTIVES, // exchanges between ranks, which end for all at once
    ALIGNED_BY_TIME_OF_DAY,
    ALIGNED_BY_START, // for want of anything else
} AlignmentMethod;

typedef struct {
    AlignmentMethod method;
    int64_t offset_ns;      // to add to the trace's times
    int64_t uncertainty_ns; // MISSING where it cannot be told
    int64_t collectives;    // how many were matched
} Alignment;

Alignment align_with(Model *reference, Model *model);

// The method as a word for machines, and all of the alignment for people.
const char *alignment_method_name(AlignmentMethod method);
const char *alignment_in_words(Arena *arena, const Alignment *alignment);

// The host clock's reading at the trace's time 0; MISSING if it is not known.
int64_t clock_origin(Model *model);
