#include "probe/vulkan/capture/hazards.h"

#include "probe/core/intern.h"

static bool has_fragment_output(const VkGraphicsPipelineCreateInfo *info) {
    return pipeline_parts(info) & VK_GRAPHICS_PIPELINE_LIBRARY_FRAGMENT_OUTPUT_INTERFACE_BIT_EXT;
}

static uint32_t dynamic_hazards(const VkGraphicsPipelineCreateInfo *info, uint32_t hazard,
                                VkDynamicState state) {
    return is_dynamic_state(info->pDynamicState, state) ? hazard : 0;
}

// A fragment library for dynamic rendering knows no attachments, so `state` has nothing of its
// tests. Vulkan has it give them all the same, unless they are wholly dynamic.
static uint32_t fixed_tests(const VkGraphicsPipelineCreateInfo *info, const PipelineState *state) {
    const VkPipelineDepthStencilStateCreateInfo *tests = info->pDepthStencilState;
    if (!has_fragment_output(info) && !info->renderPass && tests) {
        return (tests->depthWriteEnable ? HAZARD_WRITES_DEPTH : 0) |
               (tests->stencilTestEnable ? HAZARD_TESTS_STENCIL : 0);
    }

    Text off = intern_text("off");
    return (state->values[STATE_DEPTH_WRITE] == off ? 0 : HAZARD_WRITES_DEPTH) |
           (state->values[STATE_STENCIL_TEST] == off ? 0 : HAZARD_TESTS_STENCIL);
}

static void add_tests(Hazards *hazards, const VkGraphicsPipelineCreateInfo *info,
                      const PipelineState *state) {
    uint32_t dynamic =
        dynamic_hazards(info, HAZARD_WRITES_DEPTH, VK_DYNAMIC_STATE_DEPTH_WRITE_ENABLE) |
        dynamic_hazards(info, HAZARD_TESTS_STENCIL, VK_DYNAMIC_STATE_STENCIL_TEST_ENABLE);
    hazards->dynamic |= dynamic;
    if (dynamic != (HAZARD_WRITES_DEPTH | HAZARD_TESTS_STENCIL)) {
        hazards->certain |= fixed_tests(info, state);
    }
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
