// What the branches of a module say about how lanes get from block to block.
#pragma once

#include "spirv/module.h"

typedef struct {
    const Module *module;
    uint32_t *branches; // by position: how many lead to the label there
    bool may_end_early; // an invocation, before its entry point returns
} Flow;

// False if memory ran out. flow_free() is due either way.
bool flow_make(Flow *flow, const Module *module, const Instruction *entry);
void flow_free(Flow *flow);

// Whether the merge block of an OpSelectionMerge is reached by each lane that passes it, and by no
// other.
bool flow_rejoins(const Flow *flow, const Instruction *merge);
