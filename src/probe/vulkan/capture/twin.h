// The twins of a pipeline or a shader object, whose shaders are rewritten for the heatmap or for
// profiles. They are made with it, while the create info is at hand, and bound in captured frames
// only. A notice says why a shader is left as it is.
#pragma once

#include "probe/vulkan/capture/hazards.h"

enum {
    REWRITING_CAPTURES = CAPTURE_HEATMAP | CAPTURE_SHADERS
};

// Handles, or 0.
typedef struct {
    uint64_t usual; // with early tests, if they suit any state that it can be drawn in
    uint64_t late;  // for the states that they do not suit, if there are such
} TwinForms;

typedef enum {
    TWIN_FOR_HEATMAP,
    TWIN_FOR_PROFILE, // it makes the heatmap too, if that is allowed
    TWIN_PURPOSES
} TwinPurpose;

// The twin that serves those CAPTURE_ kinds.
static inline TwinPurpose purpose_of(uint32_t kinds) {
    return kinds & CAPTURE_SHADERS ? TWIN_FOR_PROFILE : TWIN_FOR_HEATMAP;
}

// Zero is none.
typedef struct {
    TwinForms forms[TWIN_PURPOSES];
    bool are_shader_objects;

    bool has_plane;
    uint32_t plane_slot; // see capture/planes.h
    Array(Gauge *) gauges;

    EarlyTests tests; // of the usual form
    Hazards hazards;

    GroupPairs groups; // this and the next are for ray tracing
    bool has_dynamic_stack;
} Twins;

// `hash` is the pipeline's.
Twins twins_of_graphics(Device *device, const VkGraphicsPipelineCreateInfo *info,
                        const PipelineState *state, uint64_t hash);
Twins twins_of_compute(Device *device, const VkComputePipelineCreateInfo *info);
Twins twins_of_ray_tracing(Device *device, const VkRayTracingPipelineCreateInfoKHR *info);

#ifdef VK_EXT_shader_object
// Fills one for each of the shaders that a call has made, and returns them for the caller to free.
// May be NULL.
Twins *twins_of_shader_objects(Device *device, uint32_t count, const VkShaderCreateInfoEXT *infos);
#endif

void twins_destroy(Device *device, Twins *twins);

// For a module that the program makes: keeps its code, if a twin may need it.
void twin_keep_code(Device *device, VkShaderModule module, const VkShaderModuleCreateInfo *info);
