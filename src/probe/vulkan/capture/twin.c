#include "probe/vulkan/capture/twin.h"

#include "probe/core/intern.h"
#include "probe/vulkan/capture/rewrite.h"
#include "probe/vulkan/chain.h"
#include "probe/vulkan/pipeline_flags.h"

enum {
    PRE_RASTERIZATION = VK_GRAPHICS_PIPELINE_LIBRARY_PRE_RASTERIZATION_SHADERS_BIT_EXT,
    FRAGMENT_SHADER = VK_GRAPHICS_PIPELINE_LIBRARY_FRAGMENT_SHADER_BIT_EXT,
    FRAGMENT_OUTPUT = VK_GRAPHICS_PIPELINE_LIBRARY_FRAGMENT_OUTPUT_INTERFACE_BIT_EXT,
};

static const uint32_t twin_kinds[] = {CAPTURE_HEATMAP, CAPTURE_SHADERS};

static TwinForms *forms_of(const Draft *draft) {
    return &draft->twins->forms[purpose_of(draft->kind)];
}

static uint64_t *form_of(const Draft *draft) {
    TwinForms *forms = forms_of(draft);
    return draft->is_late ? &forms->late : &forms->usual;
}

static void destroy(const Device *device, const Twins *twins, uint64_t twin) {
#ifdef VK_EXT_shader_object
    if (twin && twins->are_shader_objects) {
        device->next.DestroyShaderEXT(device->handle, (VkShaderEXT)twin, NULL);
    }
#endif
    if (twin && !twins->are_shader_objects) {
        device->next.DestroyPipeline(device->handle, (VkPipeline)twin, NULL);
    }
}

// Turns a finished draft into one of the late form. False if none is needed.
static bool begin_late_form(Draft *draft, uint32_t unknown_hazards) {
    const Twins *twins = draft->twins;
    uint32_t possible =
        twins->hazards.certain | twins->hazards.dynamic | unknown_hazards | HAZARD_COUNTS_SAMPLES;
    bool is_needed = *form_of(draft) && !early_tests_are_safe(twins->tests, state_with(possible));
    draft->is_late = true;
    draft->differs = false;
    return is_needed;
}

// Without it, the usual form could be left bound where it changes the picture.
static void require_late_form(const Draft *draft) {
    TwinForms *forms = forms_of(draft);
    if (!forms->late) {
        destroy(draft->device, draft->twins, forms->usual);
        forms->usual = 0;
    }
}

static VkPipelineShaderStageCreateInfo *
copy_stages(Draft *draft, const VkPipelineShaderStageCreateInfo **stages, uint32_t count) {
    VkPipelineShaderStageCreateInfo *copy = draft_copy(draft, *stages, count * sizeof *copy);
    *stages = copy ? copy : *stages;
    return copy;
}

// A twin is no derivative, must be compiled even if that takes time, and gives the program no
// feedback. False if it needs no making, or cannot be made.
static bool make_independent(Draft *draft, void *info) {
    const uint64_t unwanted = VK_PIPELINE_CREATE_DERIVATIVE_BIT |
                              VK_PIPELINE_CREATE_FAIL_ON_PIPELINE_COMPILE_REQUIRED_BIT;
    if (draft->differs && pipeline_is_from_binaries(info)) {
        draft_report_failure(draft, "the program made it from binaries");
        draft->differs = false;
    }

    chain_remove(&draft->arena, info, VK_STRUCTURE_TYPE_PIPELINE_CREATION_FEEDBACK_CREATE_INFO);
    return draft->differs &&
           pipeline_set_flags(&draft->arena, info, pipeline_flags(info) & ~unwanted);
}

static void finish(Draft *draft, VkPipeline twin) {
    if (draft->differs && !twin) {
        draft_report_failure(draft, "the driver could not compile it again");
    }
    *form_of(draft) = KEY(twin);
    draft_free(draft);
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
    if (make_independent(draft, &info)) {
        device->next.CreateGraphicsPipelines(device->handle, VK_NULL_HANDLE, 1, &info, NULL, &twin);
    }
    finish(draft, twin);
}

Twins twins_of_graphics(Device *device, const VkGraphicsPipelineCreateInfo *info,
                        const PipelineState *state, uint64_t hash) {
    Twins twins = {0};
    bool awaits_output =
        (pipeline_parts(info) & (FRAGMENT_SHADER | FRAGMENT_OUTPUT)) == FRAGMENT_SHADER ||
        (pipeline_flags(info) & VK_PIPELINE_CREATE_LIBRARY_BIT_KHR);

    for (size_t index = 0; index < COUNT_OF(twin_kinds); index++) {
        Draft draft = {
            .device = device, .kind = twin_kinds[index], .twins = &twins, .pipeline_hash = hash};
        if (!needs_twin(device, draft.kind)) {
            continue;
        }

        twins.hazards = hazards_of_graphics(info, state);
        make_graphics(&draft, *info);
        if (begin_late_form(&draft, awaits_output ? HAZARD_CUTS_COVERAGE : 0)) {
            make_graphics(&draft, *info);
            require_late_form(&draft);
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
    if (make_independent(&draft, &own)) {
        device->next.CreateComputePipelines(device->handle, VK_NULL_HANDLE, 1, &own, NULL, &twin);
    }
    finish(&draft, twin);
    return twins;
}

static bool has_callable(const Twins *twins) {
    array_each (gauge, &twins->gauges) {
        if ((*gauge)->source.model == SpvExecutionModelCallableKHR) {
            return true;
        }
    }
    return false;
}

// A twin cannot have the handles that the program asks to have replayed.
static void forget_replay(Draft *draft, VkRayTracingPipelineCreateInfoKHR *info) {
    VkRayTracingShaderGroupCreateInfoKHR *groups =
        draft_copy(draft, info->pGroups, info->groupCount * sizeof *groups);
    for (uint32_t index = 0; groups && index < info->groupCount; index++) {
        groups[index].pShaderGroupCaptureReplayHandle = NULL;
        info->pGroups = groups;
    }
}

// A twin needs more stack than the program has worked out, so it takes the driver's default. That
// holds any rays, but only two callable shaders inside each other.
static void make_ray_tracing(Draft *draft, VkRayTracingPipelineCreateInfoKHR info) {
    const Device *device = draft->device;
    VkPipelineShaderStageCreateInfo *stages = copy_stages(draft, &info.pStages, info.stageCount);
    for (uint32_t index = 0; stages && index < info.stageCount; index++) {
        draft_rewrite_stage(draft, &stages[index]);
    }
    if (info.pLibraryInfo) {
        VkPipelineLibraryCreateInfoKHR *linked =
            draft_copy(draft, info.pLibraryInfo, sizeof *linked);
        draft_link(draft, linked);
        info.pLibraryInfo = linked ? linked : info.pLibraryInfo;
    }

    VkPipeline twin = VK_NULL_HANDLE;
    if (draft->twins->has_dynamic_stack && has_callable(draft->twins)) {
        draft_report_failure(draft,
                             "its pipeline has callable shaders and sets its own stack size");
        draft->differs = false;
    } else if (make_independent(draft, &info)) {
        info.pDynamicState = NULL;
        forget_replay(draft, &info);
        device->next.CreateRayTracingPipelinesKHR(device->handle, VK_NULL_HANDLE, VK_NULL_HANDLE, 1,
                                                  &info, NULL, &twin);
    }
    finish(draft, twin);
}

Twins twins_of_ray_tracing(Device *device, const VkRayTracingPipelineCreateInfoKHR *info) {
    Twins twins = {
        .groups.count = info->groupCount,
        .has_dynamic_stack = is_dynamic_state(info->pDynamicState,
                                              VK_DYNAMIC_STATE_RAY_TRACING_PIPELINE_STACK_SIZE_KHR),
    };
    if (needs_twin(device, CAPTURE_SHADERS)) {
        make_ray_tracing(&(Draft){.device = device, .kind = CAPTURE_SHADERS, .twins = &twins},
                         *info);
        translator_start(device);
    }
    return twins;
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
        draft->differs |= rewrite_object(draft, &own[index]);
    }
    if (!made || !draft->differs) {
        return;
    }

    VkResult result = device->next.CreateShadersEXT(device->handle, count, own, NULL, made);
    for (uint32_t index = 0; index < count; index++) {
        draft->twins = &twins[index];
        if (result == VK_SUCCESS) {
            *form_of(draft) = KEY(made[index]);
        } else {
            device->next.DestroyShaderEXT(device->handle, made[index], NULL);
            draft_report_failure(draft, "the driver could not compile it again");
        }
    }
}

// A linked shader cannot be exchanged between draws, so it has only the form that suits any state.
static Twins blank_for(const VkShaderCreateInfoEXT *info) {
    bool is_linked = info->flags & VK_SHADER_CREATE_LINK_STAGE_BIT_EXT;
    return (Twins){
        .are_shader_objects = true,
        .hazards = {.certain = is_linked ? HAZARDS_OF_STATE : 0, .dynamic = HAZARDS_OF_STATE},
    };
}

static void make_object_forms(Device *device, uint32_t kind, uint32_t count,
                              const VkShaderCreateInfoEXT *infos, Twins *twins) {
    Draft draft = {.device = device, .kind = kind};
    make_objects(&draft, count, infos, twins);

    for (uint32_t index = 0; index < count; index++) {
        draft.twins = &twins[index];
        draft.is_late = false;
        if (begin_late_form(&draft, 0)) {
            make_objects(&draft, 1, &infos[index], &twins[index]);
            require_late_form(&draft);
        }
    }
    draft_free(&draft);
}

Twins *twins_of_shader_objects(Device *device, uint32_t count, const VkShaderCreateInfoEXT *infos) {
    Twins *twins =
        device->abilities.captures & REWRITING_CAPTURES ? calloc(count, sizeof *twins) : NULL;
    for (uint32_t index = 0; twins && index < count; index++) {
        twins[index] = blank_for(&infos[index]);
    }
    for (size_t index = 0; twins && index < COUNT_OF(twin_kinds); index++) {
        if (needs_twin(device, twin_kinds[index])) {
            make_object_forms(device, twin_kinds[index], count, infos, twins);
        }
    }
    return twins;
}
#endif

void twins_destroy(Device *device, Twins *twins) {
    for (const TwinForms *forms = twins->forms; forms < twins->forms + TWIN_PURPOSES; forms++) {
        destroy(device, twins, forms->usual);
        destroy(device, twins, forms->late);
    }
    own_buffer_destroy(device, &twins->groups.buffer);
    array_free(&twins->gauges);
}
