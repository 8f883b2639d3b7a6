#include "probe/vulkan/capture/twin.h"

#include "probe/core/facts.h"
#include "probe/core/stream.h"
#include "probe/vulkan/chain.h"
#include "probe/vulkan/pipeline.h"
#include "spirv/heatmap.h"

#include <inttypes.h>

typedef struct {
    size_t size;
    uint32_t words[];
} KeptCode;

typedef struct {
    Device *device;
    Arena arena;
    VkGraphicsPipelineCreateInfo info;
    VkShaderModule module;
    uint32_t slot;
    bool differs; // from the program's pipeline
} Draft;

void twin_keep_code(Device *device, VkShaderModule module, const VkShaderModuleCreateInfo *info) {
    KeptCode *code =
        device->abilities.captures & CAPTURE_HEATMAP ? malloc(sizeof *code + info->codeSize) : NULL;
    if (!code || !handles_put_object(&device->shader_code, KEY(module), code)) {
        free(code);
        return;
    }
    code->size = info->codeSize;
    memcpy(code->words, info->pCode, info->codeSize);
}

// Alpha to coverage decides after the shader which depths are written. It is part of the output
// state, so a library without that cannot rule it out.
static bool pipeline_allows_early_tests(const VkGraphicsPipelineCreateInfo *info) {
    const VkPipelineDynamicStateCreateInfo *dynamic = info->pDynamicState;
    for (uint32_t index = 0; dynamic && index < dynamic->dynamicStateCount; index++) {
        if (dynamic->pDynamicStates[index] == VK_DYNAMIC_STATE_ALPHA_TO_COVERAGE_ENABLE_EXT) {
            return false;
        }
    }

    bool knows_output =
        pipeline_parts(info) & VK_GRAPHICS_PIPELINE_LIBRARY_FRAGMENT_OUTPUT_INTERFACE_BIT_EXT;
    return knows_output && info->pMultisampleState &&
           !info->pMultisampleState->alphaToCoverageEnable;
}

static const char *rewrite_module(Draft *draft, const VkPipelineShaderStageCreateInfo *stage) {
    Device *device = draft->device;
    const KeptCode *kept = handles_get_object(&device->shader_code, KEY(stage->module));
    const VkShaderModuleCreateInfo *given =
        chain_find(stage, VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO);
    HeatmapOptions options = {
        .entry = stage->pName,
        .tile_size = stream_control()->capture.tile_size,
        .tiles_per_side = plane_tiles_per_side(),
        .may_test_early = pipeline_allows_early_tests(&draft->info),
    };
    if (!kept && !given) {
        return "the program did not give its code";
    }
    if (!plane_slot_new(device, &draft->slot, &options.plane_pointer)) {
        return "there are too many shaders";
    }

    Words words = {0};
    const char *obstacle = spirv_add_heatmap(
        kept ? kept->words : given->pCode, (kept ? kept->size : given->codeSize) / sizeof(uint32_t),
        &options, &words);
    VkShaderModuleCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                     .codeSize = words.count * sizeof(uint32_t),
                                     .pCode = words.items};
    if (!obstacle && device->next.CreateShaderModule(device->handle, &info, NULL, &draft->module) !=
                         VK_SUCCESS) {
        draft->module = VK_NULL_HANDLE;
        obstacle = "the driver refused the rewritten code";
    }
    array_free(&words);
    return obstacle;
}

static void *copy_of(Draft *draft, const void *items, size_t size) {
    void *copy = arena_try_allocate(&draft->arena, size);
    return copy ? memcpy(copy, items, size) : NULL;
}

static const char *replace_fragment_stage(Draft *draft) {
    VkGraphicsPipelineCreateInfo *info = &draft->info;
    for (uint32_t index = 0; pipeline_runs_fragment_shader(info) && index < info->stageCount;
         index++) {
        if (info->pStages[index].stage != VK_SHADER_STAGE_FRAGMENT_BIT) {
            continue;
        }

        VkPipelineShaderStageCreateInfo *stages =
            copy_of(draft, info->pStages, info->stageCount * sizeof *stages);
        const char *obstacle = stages ? rewrite_module(draft, &stages[index]) : "memory ran out";
        if (!obstacle) {
            stages[index].module = draft->module;
            chain_remove(&draft->arena, &stages[index],
                         VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO);
            info->pStages = stages;
            draft->differs = true;
        }
        return obstacle;
    }
    return NULL;
}

static void replace_libraries(Draft *draft) {
    VkPipelineLibraryCreateInfoKHR *linked =
        chain_edit(&draft->arena, &draft->info, VK_STRUCTURE_TYPE_PIPELINE_LIBRARY_CREATE_INFO_KHR);
    VkPipeline *libraries =
        linked && linked->libraryCount
            ? copy_of(draft, linked->pLibraries, linked->libraryCount * sizeof *libraries)
            : NULL;

    for (uint32_t index = 0; libraries && index < linked->libraryCount; index++) {
        const Pipeline *library =
            handles_get_object(&draft->device->pipelines, KEY(libraries[index]));
        if (library && library->twin.handle) {
            libraries[index] = library->twin.handle;
            linked->pLibraries = libraries;
            draft->slot = library->twin.slot;
            draft->differs = true;
        }
    }
}

// The twin is no derivative, must be compiled even if that takes time, and gives the program no
// feedback.
static VkPipeline compile(Draft *draft) {
    VkGraphicsPipelineCreateInfo *info = &draft->info;
    info->flags &= ~(VK_PIPELINE_CREATE_DERIVATIVE_BIT |
                     VK_PIPELINE_CREATE_FAIL_ON_PIPELINE_COMPILE_REQUIRED_BIT);
    chain_remove(&draft->arena, info, VK_STRUCTURE_TYPE_PIPELINE_CREATION_FEEDBACK_CREATE_INFO);

    VkPipeline handle = VK_NULL_HANDLE;
    draft->device->next.CreateGraphicsPipelines(draft->device->handle, VK_NULL_HANDLE, 1, info,
                                                NULL, &handle);
    return handle;
}

Twin twin_create(Device *device, const VkGraphicsPipelineCreateInfo *info, uint64_t hash) {
    if (!(device->abilities.captures & CAPTURE_HEATMAP)) {
        return (Twin){0};
    }

    Draft draft = {.device = device, .info = *info};
    const char *obstacle = replace_fragment_stage(&draft);
    replace_libraries(&draft);
    Twin twin = {.handle = draft.differs ? compile(&draft) : VK_NULL_HANDLE, .slot = draft.slot};

    if (obstacle || (draft.differs && !twin.handle)) {
        publish_notice(NOTICE_MISSING, "The heatmap leaves out pipeline %016" PRIx64 ": %s.", hash,
                       obstacle ? obstacle : "the driver could not compile it again");
    }
    if (draft.module) {
        device->next.DestroyShaderModule(device->handle, draft.module, NULL);
    }
    arena_free(&draft.arena);
    return twin;
}
