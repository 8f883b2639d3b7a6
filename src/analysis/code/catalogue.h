// Every shader of every pipeline, with what was measured of it in the frames asked about.
#pragma once

#include "analysis/code/mean.h"
#include "analysis/selection.h"

// Its sums are MISSING where nothing was measured.
typedef struct {
    ShaderRow row;  // with the pipeline that ran it, also where a library held it
    int64_t number; // among that pipeline's, from 1

    int64_t invocations;
    int64_t waves;
    int64_t timed_waves;
    int64_t ticks;
    int64_t rays;
    int64_t ray_queries;
    int64_t samples; // of the program counter
    bool is_estimated;
    Mean active_lanes; // as a share of a wave
    Mean slowdown;
    Mean clock_ticks;
} Shader;

typedef struct {
    Model *model;
    Array(Shader) shaders; // the costliest first
    Map by_profile;        // a place in `shaders`, plus one, for the profiles that count
    Map frames;            // those that the profiles are of
    int64_t ticks;
    int64_t samples;
} Catalogue;

// Makes the question's catalogue, answers with it and frees it.
bool answer_about_shaders(const Question *question,
                          bool (*answer)(const Question *, const Catalogue *));

// NULL for a profile of another frame.
const Shader *shader_of_profile(const Catalogue *catalogue, Id profile);

static inline bool is_sample_of(const PcSampleRow *sample, const Shader *shader) {
    return sample->shader == shader->row.hash && sample->entry == shader->row.entry;
}

// clang-format off
#define SHADER_FILTER_OPTIONS                                                     \
    {.name = "id", .value = "ID", .help = "only this pipeline"},                  \
    {.name = "stage", .value = "NAME", .help = "only this stage, such as fragment"}
// clang-format on

// Zero lets all pass.
typedef struct {
    Id pipeline;
    Text stage;
} ShaderFilter;

bool shader_filter_make(ShaderFilter *filter, Model *model, const Arguments *arguments,
                        Error *error);

static inline bool filter_passes(const ShaderFilter *filter, Id pipeline, Text stage) {
    return (!filter->pipeline || pipeline == filter->pipeline) &&
           (!filter->stage || stage == filter->stage);
}
