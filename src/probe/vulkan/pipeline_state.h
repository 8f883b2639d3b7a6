// A graphics pipeline's fixed-function state, as named values.
#pragma once

#include "probe/vulkan/device.h"

#define PIPELINE_STATES(STATE)                    \
    STATE(VERTEX_INPUT, "vertex input")           \
    STATE(TOPOLOGY, "topology")                   \
    STATE(DISCARD, "rasterizer discard")          \
    STATE(POLYGON_MODE, "polygon mode")           \
    STATE(CULL_MODE, "cull mode")                 \
    STATE(FRONT_FACE, "front face")               \
    STATE(DEPTH_BIAS, "depth bias")               \
    STATE(SAMPLES, "samples")                     \
    STATE(DEPTH_TEST, "depth test")               \
    STATE(DEPTH_WRITE, "depth write")             \
    STATE(STENCIL_TEST, "stencil test")           \
    STATE(STENCIL_REFERENCE, "stencil reference") \
    STATE(BLEND, "blend")                         \
    STATE(DYNAMIC, "dynamic state")

#define AS_PIPELINE_STATE(constant, key) STATE_##constant,
enum {
    PIPELINE_STATES(AS_PIPELINE_STATE) PIPELINE_STATE_COUNT
};

// A value is 0 where the state is dynamic or absent.
typedef struct {
    Text values[PIPELINE_STATE_COUNT];
} PipelineState;

// The parts of a pipeline that a create info itself describes.
VkGraphicsPipelineLibraryFlagsEXT pipeline_parts(const VkGraphicsPipelineCreateInfo *info);

// `dynamic` may be NULL.
bool is_dynamic_state(const VkPipelineDynamicStateCreateInfo *dynamic, VkDynamicState state);

// Whether it has fragment shader state, and does not discard all primitives.
bool pipeline_runs_fragment_shader(const VkGraphicsPipelineCreateInfo *info);

// Reads only the members that Vulkan does not ignore for this pipeline. The rest may be garbage.
PipelineState pipeline_state_read(Device *device, const VkGraphicsPipelineCreateInfo *info);

// Fills the gaps in `state` from a library's.
void pipeline_state_link(PipelineState *state, const PipelineState *library);

uint64_t pipeline_state_intern(const PipelineState *state);
