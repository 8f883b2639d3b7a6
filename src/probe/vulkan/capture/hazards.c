#include "probe/vulkan/capture/hazards.h"

#include "probe/core/intern.h"

static bool has_fragment_output(const VkGraphicsPipelineCreateInfo *info) {
    return pipeline_parts(info) & VK_GRAPHICS_PIPELINE_LIBRARY_FRAGMENT_OUTPUT_INTERFACE_BIT_EXT;
}

static uint32_t dynamic_hazards(const VkGraphicsPipelineCreateInfo *info, uint32_t hazard,
                                VkDynamicState state) {
    return is_dynamic_state(info->pDynamicState, state) ? hazard : 0;
}

static void add_tests(Hazards *hazards, const VkGraphicsPipelineCreateInfo *info,
                      const PipelineState *state) {
    Text off = intern_text("off");
    hazards->certain |= (state->values[STATE_DEPTH_WRITE] == off ? 0 : HAZARD_WRITES_DEPTH) |
                        (state->values[STATE_STENCIL_TEST] == off ? 0 : HAZARD_TESTS_STENCIL);
    hazards->dynamic |=
        dynamic_hazards(info, HAZARD_WRITES_DEPTH, VK_DYNAMIC_STATE_DEPTH_WRITE_ENABLE) |
        dynamic_hazards(info, HAZARD_TESTS_STENCIL, VK_DYNAMIC_STATE_STENCIL_TEST_ENABLE);
}

Hazards hazards_of_graphics(const VkGraphicsPipelineCreateInfo *info, const PipelineState *state) {
    bool has_shader = pipeline_runs_fragment_shader(info);
    bool has_output = has_fragment_output(info) && !state->values[STATE_DISCARD];
    Hazards hazards = {0};

    if (has_shader || has_output) {
        hazards.dynamic = dynamic_hazards(info, HAZARD_CUTS_COVERAGE,
                                          VK_DYNAMIC_STATE_ALPHA_TO_COVERAGE_ENABLE_EXT);
    }
    if (has_output && !hazards.dynamic &&
        (!info->pMultisampleState || info->pMultisampleState->alphaToCoverageEnable)) {
        hazards.certain = HAZARD_CUTS_COVERAGE;
    }
    if (has_shader) {
        add_tests(&hazards, info, state);
    }

    hazards.certain &= ~hazards.dynamic;
    return hazards;
}
