#include "probe/vulkan/pipeline_state.h"

#include "probe/core/intern.h"
#include "probe/core/phrase.h"
#include "probe/vulkan/chain.h"
#include "probe/vulkan/pipeline_flags.h"
#include "probe/vulkan/render_pass.h"

enum {
    VERTEX_INPUT = VK_GRAPHICS_PIPELINE_LIBRARY_VERTEX_INPUT_INTERFACE_BIT_EXT,
    PRE_RASTERIZATION = VK_GRAPHICS_PIPELINE_LIBRARY_PRE_RASTERIZATION_SHADERS_BIT_EXT,
    FRAGMENT_SHADER = VK_GRAPHICS_PIPELINE_LIBRARY_FRAGMENT_SHADER_BIT_EXT,
    FRAGMENT_OUTPUT = VK_GRAPHICS_PIPELINE_LIBRARY_FRAGMENT_OUTPUT_INTERFACE_BIT_EXT,
};

typedef struct {
    const VkGraphicsPipelineCreateInfo *info;
    Text *values;
} Reading;

VkGraphicsPipelineLibraryFlagsEXT pipeline_parts(const VkGraphicsPipelineCreateInfo *info) {
    const VkGraphicsPipelineLibraryCreateInfoEXT *parts =
        chain_find(info, VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_LIBRARY_CREATE_INFO_EXT);
    const VkPipelineLibraryCreateInfoKHR *linked =
        chain_find(info, VK_STRUCTURE_TYPE_PIPELINE_LIBRARY_CREATE_INFO_KHR);
    if (parts) {
        return parts->flags;
    }

    bool whole = !(pipeline_flags(info) & VK_PIPELINE_CREATE_LIBRARY_BIT_KHR) &&
                 !(linked && linked->libraryCount);
    return whole ? VERTEX_INPUT | PRE_RASTERIZATION | FRAGMENT_SHADER | FRAGMENT_OUTPUT : 0;
}

bool is_dynamic_state(const VkPipelineDynamicStateCreateInfo *dynamic, VkDynamicState state) {
    for (uint32_t index = 0; dynamic && index < dynamic->dynamicStateCount; index++) {
        if (dynamic->pDynamicStates[index] == state) {
            return true;
        }
    }
    return false;
}

static bool is_fixed(const Reading *reading, VkDynamicState state) {
    return !is_dynamic_state(reading->info->pDynamicState, state);
}

bool pipeline_runs_fragment_shader(const VkGraphicsPipelineCreateInfo *info) {
    VkGraphicsPipelineLibraryFlagsEXT parts = pipeline_parts(info);
    bool discards =
        (parts & PRE_RASTERIZATION) &&
        is_fixed(&(Reading){.info = info}, VK_DYNAMIC_STATE_RASTERIZER_DISCARD_ENABLE) &&
        info->pRasterizationState && info->pRasterizationState->rasterizerDiscardEnable;
    return (parts & FRAGMENT_SHADER) && !discards;
}

static Text switch_text(VkBool32 on) {
    return intern_text(on ? "on" : "off");
}

static Text list_dynamic_state(const VkPipelineDynamicStateCreateInfo *dynamic) {
    Phrase list = {0};
    for (uint32_t index = 0; dynamic && index < dynamic->dynamicStateCount; index++) {
        phrase_add(&list, "|", "%s",
                   enum_name(vk_dynamic_state_names, dynamic->pDynamicStates[index]));
    }
    return intern_phrase(&list);
}

static bool has_vertex_shader(const VkGraphicsPipelineCreateInfo *info) {
    bool found = false;
    for (uint32_t index = 0; index < info->stageCount; index++) {
        found |= info->pStages[index].stage == VK_SHADER_STAGE_VERTEX_BIT;
    }
    return found;
}

static void read_vertex_input(const Reading *reading) {
    const VkPipelineVertexInputStateCreateInfo *input = reading->info->pVertexInputState;
    const VkPipelineInputAssemblyStateCreateInfo *assembly = reading->info->pInputAssemblyState;

    if (is_fixed(reading, VK_DYNAMIC_STATE_VERTEX_INPUT_EXT) && input) {
        reading->values[STATE_VERTEX_INPUT] =
            intern_format("%u attributes from %u buffers", input->vertexAttributeDescriptionCount,
                          input->vertexBindingDescriptionCount);
    }
    if (is_fixed(reading, VK_DYNAMIC_STATE_PRIMITIVE_TOPOLOGY) && assembly) {
        reading->values[STATE_TOPOLOGY] =
            enum_text(vk_primitive_topology_names, assembly->topology);
    }
}

// Returns whether fragments may be made. With no fixed polygon mode, the structure may be ignored.
static bool read_rasterization(const Reading *reading) {
    const VkPipelineRasterizationStateCreateInfo *state = reading->info->pRasterizationState;
    bool discard_is_fixed = is_fixed(reading, VK_DYNAMIC_STATE_RASTERIZER_DISCARD_ENABLE);
    if (!state || !(discard_is_fixed || is_fixed(reading, VK_DYNAMIC_STATE_POLYGON_MODE_EXT))) {
        return true;
    }

    if (is_fixed(reading, VK_DYNAMIC_STATE_POLYGON_MODE_EXT)) {
        reading->values[STATE_POLYGON_MODE] = enum_text(vk_polygon_mode_names, state->polygonMode);
    }
    if (is_fixed(reading, VK_DYNAMIC_STATE_CULL_MODE)) {
        reading->values[STATE_CULL_MODE] = enum_text(vk_cull_mode_flag_bits_names, state->cullMode);
    }
    if (is_fixed(reading, VK_DYNAMIC_STATE_FRONT_FACE)) {
        reading->values[STATE_FRONT_FACE] = enum_text(vk_front_face_names, state->frontFace);
    }
    if (is_fixed(reading, VK_DYNAMIC_STATE_DEPTH_BIAS_ENABLE)) {
        reading->values[STATE_DEPTH_BIAS] = switch_text(state->depthBiasEnable);
    }

    bool discards = discard_is_fixed && state->rasterizerDiscardEnable;
    reading->values[STATE_DISCARD] = discards ? switch_text(true) : 0;
    return !discards;
}

// The structure may be garbage if all that it holds is dynamic, so each part is read only if fixed.
static void read_depth_and_stencil(const Reading *reading) {
    const VkPipelineDepthStencilStateCreateInfo *state = reading->info->pDepthStencilState;
    if (!state) {
        return;
    }

    if (is_fixed(reading, VK_DYNAMIC_STATE_DEPTH_TEST_ENABLE)) {
        bool compares =
            state->depthTestEnable && is_fixed(reading, VK_DYNAMIC_STATE_DEPTH_COMPARE_OP);
        reading->values[STATE_DEPTH_TEST] =
            compares ? enum_text(vk_compare_op_names, state->depthCompareOp)
                     : switch_text(state->depthTestEnable);
    }
    if (is_fixed(reading, VK_DYNAMIC_STATE_DEPTH_WRITE_ENABLE)) {
        reading->values[STATE_DEPTH_WRITE] = switch_text(state->depthWriteEnable);
    }
    if (!is_fixed(reading, VK_DYNAMIC_STATE_STENCIL_TEST_ENABLE)) {
        return;
    }

    reading->values[STATE_STENCIL_TEST] = switch_text(state->stencilTestEnable);
    if (state->stencilTestEnable && is_fixed(reading, VK_DYNAMIC_STATE_STENCIL_REFERENCE)) {
        reading->values[STATE_STENCIL_REFERENCE] =
            intern_format("front %u, back %u", state->front.reference, state->back.reference);
    }
}

static void read_blend(const Reading *reading) {
    const VkPipelineColorBlendStateCreateInfo *state = reading->info->pColorBlendState;
    if (!state || !is_fixed(reading, VK_DYNAMIC_STATE_COLOR_BLEND_ENABLE_EXT) ||
        !is_fixed(reading, VK_DYNAMIC_STATE_COLOR_BLEND_EQUATION_EXT)) {
        return;
    }

    Phrase list = {0};
    for (uint32_t index = 0; state->pAttachments && index < state->attachmentCount; index++) {
        const VkPipelineColorBlendAttachmentState *blend = &state->pAttachments[index];
        phrase_add(&list, "; ", blend->blendEnable ? "%s(%s, %s)" : "off",
                   enum_name(vk_blend_op_names, blend->colorBlendOp),
                   enum_name(vk_blend_factor_names, blend->srcColorBlendFactor),
                   enum_name(vk_blend_factor_names, blend->dstColorBlendFactor));
    }
    reading->values[STATE_BLEND] = intern_phrase(&list);
}

static Subpass outputs_of(Device *device, const VkGraphicsPipelineCreateInfo *info) {
    const RenderPass *pass = render_pass_of(device, info->renderPass);
    if (info->renderPass) {
        return pass && info->subpass < pass->subpasses.count ? pass->subpasses.items[info->subpass]
                                                             : (Subpass){0};
    }

    const VkPipelineRenderingCreateInfo *formats =
        chain_find(info, VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO);
    Subpass outputs = {.has_depth = formats && (formats->depthAttachmentFormat ||
                                                formats->stencilAttachmentFormat)};
    for (uint32_t index = 0; formats && index < formats->colorAttachmentCount; index++) {
        outputs.colour_count += formats->pColorAttachmentFormats[index] != VK_FORMAT_UNDEFINED;
    }
    return outputs;
}

// A fragment library for dynamic rendering knows no attachments, and gives its tests all the same.
static bool gives_tests(Device *device, const VkGraphicsPipelineCreateInfo *info) {
    VkGraphicsPipelineLibraryFlagsEXT parts = pipeline_parts(info);
    bool knows_outputs = info->renderPass || (parts & FRAGMENT_OUTPUT);
    return (parts & FRAGMENT_SHADER) && (!knows_outputs || outputs_of(device, info).has_depth);
}

PipelineState pipeline_state_read(Device *device, const VkGraphicsPipelineCreateInfo *info) {
    PipelineState state = {0};
    Reading reading = {info, state.values};
    VkGraphicsPipelineLibraryFlagsEXT parts = pipeline_parts(info);
    state.values[STATE_DYNAMIC] = parts ? list_dynamic_state(info->pDynamicState) : 0;

    if ((parts & VERTEX_INPUT) && (!(parts & PRE_RASTERIZATION) || has_vertex_shader(info))) {
        read_vertex_input(&reading);
    }

    // Whether a library of later stages alone makes fragments is up to what it is linked with.
    bool has_fragments = (parts & PRE_RASTERIZATION) ? read_rasterization(&reading) : true;
    if (has_fragments && gives_tests(device, info)) {
        read_depth_and_stencil(&reading);
    }
    if (!has_fragments || !(parts & FRAGMENT_OUTPUT)) {
        return state;
    }

    if (info->pMultisampleState && is_fixed(&reading, VK_DYNAMIC_STATE_RASTERIZATION_SAMPLES_EXT)) {
        state.values[STATE_SAMPLES] = intern_number(info->pMultisampleState->rasterizationSamples);
    }
    if (outputs_of(device, info).colour_count) {
        read_blend(&reading);
    }
    return state;
}

void pipeline_state_link(PipelineState *state, const PipelineState *library) {
    for (int index = 0; index < PIPELINE_STATE_COUNT; index++) {
        state->values[index] = state->values[index] ? state->values[index] : library->values[index];
    }
}

uint64_t pipeline_state_intern(const PipelineState *state) {
#define AS_PAIR(constant, key) {key, state->values[STATE_##constant]},
    StatePair pairs[] = {PIPELINE_STATES(AS_PAIR)};
    return intern_pairs(pairs, PIPELINE_STATE_COUNT);
}
