// What was measured of one shader, laid over the lines of one of its listings.
//
// A cost is in ticks, or for a shader whose program counter was sampled, in samples.
#pragma once

#include "analysis/code/catalogue.h"
#include "analysis/code/documents.h"

typedef struct {
    int64_t executions; // MISSING, like the cost, where there is no figure
    int64_t cost;
    const char *basis; // of the cost
    Mean active_lanes;
    const char *stalls; // the commonest reasons, in words
} LineHeat;

// One shader, with all that a question needs to know of it.
typedef struct {
    Report *report;
    const Catalogue *catalogue;
    const Shader *shader;
    ShaderCode *code;
} Subject;

static inline bool is_sampled(const Subject *subject) {
    return subject->shader->samples != MISSING;
}

static inline int64_t whole_cost(const Subject *subject) {
    return is_sampled(subject) ? subject->shader->samples : subject->shader->ticks;
}

static inline bool is_profile_of(const Subject *subject, Id profile) {
    return shader_of_profile(subject->catalogue, profile) == subject->shader;
}

// One for each line, in the report's arena. Also tells the lines what they were compiled from.
LineHeat *heat_of_lines(const Subject *subject, const Document *document, Listing *listing);

// MISSING if nothing was measured in that source file.
int64_t cost_of_file(const Subject *subject, const char *name);

// The offsets at which samples fell, for when there is no tool to list the instructions.
Listing list_sampled_offsets(const Subject *subject);
