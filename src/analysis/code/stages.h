// The shaders of a pipeline, with those of the libraries that it was linked from.
#pragma once

#include "analysis/lookup.h"

typedef struct {
    Lookup shaders;
    Lookup libraries;
} StageFinder;

// The rows belong to the model.
typedef Array(const ShaderRow *) Stages;

StageFinder stage_finder_make(Model *model);
void stage_finder_free(StageFinder *finder);

// For the caller to free.
Stages stages_of(const StageFinder *finder, Id pipeline);

// Such a shader runs inside a ray generation shader, whose time includes its own.
bool is_invoked_by_rays(Model *model, Text stage);

// Whether an executable's list of stages has that one.
bool includes_stage(Model *model, Text stages, Text stage);
