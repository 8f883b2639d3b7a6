// The twins of a pipeline or a shader object, whose shaders are rewritten for the heatmap or for
// profiles. They are made with it, while the create info is at hand, and bound in captured frames
// only. A notice says why a shader is left as it is.
#pragma once

#include "probe/vulkan/pipeline_state.h"

enum {
    REWRITING_CAPTURES = CAPTURE_HEATMAP | CAPTURE_SHADERS
};

// Zero is none.
typedef struct {
    uint64_t for_heatmap;
    uint64_t for_profile; // it makes the heatmap too, if that is allowed
    bool are_shader_objects;
    bool is_rewritten_itself;

    bool has_plane;
    uint32_t plane_slot; // see capture/planes.h
    Array(Gauge *) gauges;

    // What early tests in a twin count on, and what a library's output state may do against that.
    bool needs_no_occlusion_query;
    bool needs_whole_coverage;
    bool may_cut_coverage;
} Twins;

// `hash` is the pipeline's.
Twins twins_of_graphics(Device *device, const VkGraphicsPipelineCreateInfo *info,
                        const PipelineState *state, uint64_t hash);
Twins twins_of_compute(Device *device, const VkComputePipelineCreateInfo *info);

#ifdef VK_EXT_shader_object
// Fills one for each of the shaders that a call has made, and returns them for the caller to free.
// May be NULL.
Twins *twins_of_shader_objects(Device *device, uint32_t count, const VkShaderCreateInfoEXT *infos);
#endif

// A shader binding table holds the handles of one pipeline, so no twin can stand in for a ray
// tracing pipeline. This makes the program's own from rewritten shaders, which do nothing more
// outside captured frames. `*twins` is as above.
VkResult create_profiled_ray_tracing(Device *device, VkPipelineCache cache, uint32_t count,
                                     const VkRayTracingPipelineCreateInfoKHR *infos,
                                     const VkAllocationCallbacks *allocator, VkPipeline *created,
                                     Twins **twins);

void twins_destroy(Device *device, Twins *twins);

// For a module that the program makes: keeps its code, if a twin may need it.
void twin_keep_code(Device *device, VkShaderModule module, const VkShaderModuleCreateInfo *info);
