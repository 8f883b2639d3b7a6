#include "probe/vulkan/capture/twin.h"

#include "probe/core/intern.h"
#include "probe/vulkan/capture/rewrite.h"
#include "probe/vulkan/chain.h"

enum {
    PRE_RASTERIZATION = VK_GRAPHICS_PIPELINE_LIBRARY_PRE_RASTERIZATION_SHADERS_BIT_EXT,
    FRAGMENT_SHADER = VK_GRAPHICS_PIPELINE_LIBRARY_FRAGMENT_SHADER_BIT_EXT,
    FRAGMENT_OUTPUT = VK_GRAPHICS_PIPELINE_LIBRARY_FRAGMENT_OUTPUT_INTERFACE_BIT_EXT,
};

static const uint32_t twin_kinds[] = {CAPTURE_HEATMAP, CAPTURE_SHADERS};

static uint64_t *twin_for(Twins *twins, uint32_t kind) {
    return kind == CAPTURE_SHADERS ? &twins->for_profile : &twins->for_heatmap;
}

static VkPipelineShaderStageCreateInfo *
copy_stages(Draft *draft, const VkPipelineShaderStageCreateInfo **stages, uint32_t count) {
    VkPipelineShaderStageCreateInfo *copy = draft_copy(draft, *stages, count * sizeof *copy);
    *stages = copy ? copy : *stages;
    return copy;
}

// A twin is no derivative, must be compiled even if that takes time, and gives the program no
// feedback.
static void make_independent(Draft *draft, void *info, VkPipelineCreateFlags *flags) {
    *flags &= ~(VK_PIPELINE_CREATE_DERIVATIVE_BIT |
                VK_PIPELINE_CREATE_FAIL_ON_PIPELINE_COMPILE_REQUIRED_BIT);
    chain_remove(&draft->arena, info, VK_STRUCTURE_TYPE_PIPELINE_CREATION_FEEDBACK_CREATE_INFO);
}

static void finish(Draft *draft, VkPipeline twin) {
    if (draft->differs && !twin) {
        draft_report_failure(draft, "the driver could not compile it again");
    }
    *twin_for(draft->twins, draft->kind) = KEY(twin);
    draft_free(draft);
}

// Alpha to coverage decides after the shader which depths are written.
static bool may_cut_coverage(const VkGraphicsPipelineCreateInfo *info) {
    const VkPipelineDynamicStateCreateInfo *dynamic = info->pDynamicState;
    for (uint32_t index = 0; dynamic && index < dynamic->dynamicStateCount; index++) {
        if (dynamic->pDynamicStates[index] == VK_DYNAMIC_STATE_ALPHA_TO_COVERAGE_ENABLE_EXT) {
            return true;
        }
    }
    return !info->pMultisampleState || info->pMultisampleState->alphaToCoverageEnable;
}

static FragmentState fragment_state(const Device *device, const VkGraphicsPipelineCreateInfo *info,
                                    const PipelineState *state) {
    Text off = intern_text("off");
    return (FragmentState){
        .keeps_coverage = pipeline_runs_fragment_shader(info) && !may_cut_coverage(info),
        .tests_only_read = state->values[STATE_DEPTH_WRITE] == off &&
                           state->values[STATE_STENCIL_TEST] == off &&
                           !device->program_counts_samples,
    };
}

static void make_graphics(Draft *draft, VkGraphicsPipelineCreateInfo info) {
    const Device *device = draft->device;
    bool has_stages = pipeline_parts(&info) & (PRE_RASTERIZATION | FRAGMENT_SHADER);
    VkPipelineShaderStageCreateInfo *stages =
        has_stages ? copy_stages(draft, &info.pStages, info.stageCount) : NULL;
    for (uint32_t index = 0; stages && index < info.stageCount; index++) {
        if (stages[index].stage != VK_SHADER_STAGE_FRAGMENT_BIT ||
            pipeline_runs_fragment_shader(&info)) {
            draft_rewrite_stage(draft, &stages[index]);
        }
    }
    draft_link(draft, chain_edit(&draft->arena, &info,
                                 VK_STRUCTURE_TYPE_PIPELINE_LIBRARY_CREATE_INFO_KHR));

    VkPipeline twin = VK_NULL_HANDLE;
    if (draft->twins->needs_whole_coverage && draft->twins->may_cut_coverage) {
        draft_report_failure(draft, "its libraries differ on alpha to coverage");
        draft->differs = false;
    } else if (draft->differs) {
        make_independent(draft, &info, &info.flags);
        device->next.CreateGraphicsPipelines(device->handle, VK_NULL_HANDLE, 1, &info, NULL, &twin);
    }
    finish(draft, twin);
}

Twins twins_of_graphics(Device *device, const VkGraphicsPipelineCreateInfo *info,
                        const PipelineState *state, uint64_t hash) {
    Twins twins = {0};
    for (size_t index = 0; index < COUNT_OF(twin_kinds); index++) {
        if (needs_twin(device, twin_kinds[index])) {
            twins.may_cut_coverage = (pipeline_parts(info) & FRAGMENT_OUTPUT) &&
                                     !state->values[STATE_DISCARD] && may_cut_coverage(info);
            make_graphics(&(Draft){.device = device,
                                   .kind = twin_kinds[index],
                                   .twins = &twins,
                                   .pipeline_hash = hash,
                                   .fragment = fragment_state(device, info, state)},
                          *info);
        }
    }
    return twins;
}

Twins twins_of_compute(Device *device, const VkComputePipelineCreateInfo *info) {
    Twins twins = {0};
    if (!needs_twin(device, CAPTURE_SHADERS)) {
        return twins;
    }

    Draft draft = {.device = device, .kind = CAPTURE_SHADERS, .twins = &twins};
    VkComputePipelineCreateInfo own = *info;
    VkPipeline twin = VK_NULL_HANDLE;
    draft_rewrite_stage(&draft, &own.stage);
    if (draft.differs) {
        make_independent(&draft, &own, &own.flags);
        device->next.CreateComputePipelines(device->handle, VK_NULL_HANDLE, 1, &own, NULL, &twin);
    }
    finish(&draft, twin);
    return twins;
}

static void rewrite_ray_tracing(Draft *draft, VkRayTracingPipelineCreateInfoKHR *info) {
    VkPipelineShaderStageCreateInfo *stages = copy_stages(draft, &info->pStages, info->stageCount);
    for (uint32_t index = 0; stages && index < info->stageCount; index++) {
        draft_rewrite_stage(draft, &stages[index]);
    }
    if (info->pLibraryInfo) {
        draft_link(draft, draft_copy(draft, info->pLibraryInfo, sizeof *info->pLibraryInfo));
    }
    draft->twins->is_rewritten_itself = draft->twins->gauges.count > 0;
}

VkResult create_profiled_ray_tracing(Device *device, VkPipelineCache cache, uint32_t count,
                                     const VkRayTracingPipelineCreateInfoKHR *infos,
                                     const VkAllocationCallbacks *allocator, VkPipeline *created,
                                     Twins **twins) {
    Draft draft = {.device = device, .kind = CAPTURE_SHADERS};
    *twins = calloc(count, sizeof **twins);
    VkRayTracingPipelineCreateInfoKHR *own =
        *twins ? draft_copy(&draft, infos, count * sizeof *infos) : NULL;
    for (uint32_t index = 0; own && index < count; index++) {
        draft.twins = &(*twins)[index];
        draft.twins->is_rewritten_itself = true;
        rewrite_ray_tracing(&draft, &own[index]);
    }

    VkResult result = device->next.CreateRayTracingPipelinesKHR(
        device->handle, VK_NULL_HANDLE, cache, count, own ? own : infos, allocator, created);
    draft_free(&draft);
    return result;
}

#ifdef VK_EXT_shader_object
static bool rewrite_object(Draft *draft, VkShaderCreateInfoEXT *info) {
    bool is_spirv = info->codeType == VK_SHADER_CODE_TYPE_SPIRV_EXT;
    StageCode code = {.stage = info->stage,
                      .entry = info->pName,
                      .owner = info,
                      .code = is_spirv ? info->pCode : NULL,
                      .size = info->codeSize};
    if (!draft_rewrite_code(draft, &code)) {
        return false;
    }
    info->pCode = code.code;
    info->codeSize = code.size;
    return true;
}

// Shaders that are linked must be bound together, so all of a call get a twin, or none.
static void make_objects(Draft *draft, uint32_t count, const VkShaderCreateInfoEXT *infos,
                         Twins *twins) {
    const Device *device = draft->device;
    VkShaderCreateInfoEXT *own = draft_copy(draft, infos, count * sizeof *infos);
    VkShaderEXT *made = arena_try_allocate(&draft->arena, count * sizeof *made);
    for (uint32_t index = 0; own && made && index < count; index++) {
        draft->twins = &twins[index];
        draft->twins->are_shader_objects = true;
        draft->differs |= rewrite_object(draft, &own[index]);
    }
    if (!made || !draft->differs) {
        return;
    }

    VkResult result = device->next.CreateShadersEXT(device->handle, count, own, NULL, made);
    for (uint32_t index = 0; index < count; index++) {
        draft->twins = &twins[index];
        if (result == VK_SUCCESS) {
            *twin_for(draft->twins, draft->kind) = KEY(made[index]);
        } else {
            device->next.DestroyShaderEXT(device->handle, made[index], NULL);
            draft_report_failure(draft, "the driver could not compile it again");
        }
    }
}

Twins *twins_of_shader_objects(Device *device, uint32_t count, const VkShaderCreateInfoEXT *infos) {
    Twins *twins =
        device->abilities.captures & REWRITING_CAPTURES ? calloc(count, sizeof *twins) : NULL;
    for (size_t index = 0; twins && index < COUNT_OF(twin_kinds); index++) {
        Draft draft = {.device = device, .kind = twin_kinds[index]};
        if (needs_twin(device, draft.kind)) {
            make_objects(&draft, count, infos, twins);
        }
        draft_free(&draft);
    }
    return twins;
}
#endif

static void destroy(const Device *device, const Twins *twins, uint64_t twin) {
#ifdef VK_EXT_shader_object
    if (twins->are_shader_objects) {
        device->next.DestroyShaderEXT(device->handle, (VkShaderEXT)twin, NULL);
    }
#endif
    if (!twins->are_shader_objects) {
        device->next.DestroyPipeline(device->handle, (VkPipeline)twin, NULL);
    }
}

void twins_destroy(Device *device, Twins *twins) {
    for (size_t index = 0; index < COUNT_OF(twin_kinds); index++) {
        uint64_t twin = *twin_for(twins, twin_kinds[index]);
        if (twin) {
            destroy(device, twins, twin);
        }
    }
    array_free(&twins->gauges);
}
