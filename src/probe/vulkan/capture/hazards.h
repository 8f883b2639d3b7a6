// The state of a draw that could make early depth and stencil tests change its results.
#pragma once

#include "probe/vulkan/pipeline_state.h"
#include "spirv/fragment.h"

enum {
    HAZARD_CUTS_COVERAGE = 1, // alpha to coverage decides after the shader which depths are written
    HAZARD_WRITES_DEPTH = 2,
    HAZARD_TESTS_STENCIL = 4,
    HAZARD_COUNTS_SAMPLES = 8,

    HAZARDS_OF_STATE = HAZARD_CUTS_COVERAGE | HAZARD_WRITES_DEPTH | HAZARD_TESTS_STENCIL
};

// Those of a pipeline or a shader object.
typedef struct {
    uint32_t certain;
    uint32_t dynamic; // the command buffer decides
} Hazards;

// For the parts that the create info itself describes. `state` is what was read from it.
Hazards hazards_of_graphics(const VkGraphicsPipelineCreateInfo *info, const PipelineState *state);

static inline uint32_t hazards_of_device(const Device *device) {
    return device->program_counts_samples ? HAZARD_COUNTS_SAMPLES : 0;
}

static inline FragmentState state_with(uint32_t hazards) {
    return (FragmentState){.keeps_coverage = !(hazards & HAZARD_CUTS_COVERAGE),
                           .tests_only_read = !(hazards & ~HAZARD_CUTS_COVERAGE)};
}

// Follows one dynamic state, in a set of the hazards that are known to be off.
static inline void hazard_note(uint32_t *ruled_out, uint32_t hazard, bool is_on) {
    *ruled_out = is_on ? *ruled_out & ~hazard : *ruled_out | hazard;
}
