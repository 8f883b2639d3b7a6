#include "probe/vulkan/capture/rewrite.h"

#include "base/hash.h"
#include "probe/core/facts.h"
#include "probe/core/intern.h"
#include "probe/core/stream.h"
#include "probe/vulkan/chain.h"
#include "probe/vulkan/pipeline.h"
#include "probe/vulkan/shader.h"
#include "spirv/heatmap.h"

#include <inttypes.h>

enum {
    STAGES_BEFORE_RASTERIZATION = VK_SHADER_STAGE_ALL_GRAPHICS & ~VK_SHADER_STAGE_FRAGMENT_BIT
};

typedef struct {
    size_t size;
    uint32_t words[];
} KeptCode;

void twin_keep_code(Device *device, VkShaderModule module, const VkShaderModuleCreateInfo *info) {
    KeptCode *code = device->abilities.captures & REWRITING_CAPTURES
                         ? malloc(sizeof *code + info->codeSize)
                         : NULL;
    if (!code || !handles_put_object(&device->shader_code, KEY(module), code)) {
        free(code);
        return;
    }
    code->size = info->codeSize;
    memcpy(code->words, info->pCode, info->codeSize);
}

bool needs_twin(const Device *device, uint32_t kind) {
    uint32_t able = device->abilities.captures;
    bool always_profiles = (able & CAPTURE_SHADERS) && !stream_control()->capture.on_demand;
    return (able & kind) && !(kind == CAPTURE_HEATMAP && always_profiles);
}

static SpvExecutionModel model_of(VkShaderStageFlagBits stage) {
    // In the order of the stages' bits.
    static const SpvExecutionModel models[] = {
        SpvExecutionModelVertex,
        SpvExecutionModelTessellationControl,
        SpvExecutionModelTessellationEvaluation,
        SpvExecutionModelGeometry,
        SpvExecutionModelFragment,
        SpvExecutionModelGLCompute,
        SpvExecutionModelTaskEXT,
        SpvExecutionModelMeshEXT,
        SpvExecutionModelRayGenerationKHR,
        SpvExecutionModelAnyHitKHR,
        SpvExecutionModelClosestHitKHR,
        SpvExecutionModelMissKHR,
        SpvExecutionModelIntersectionKHR,
        SpvExecutionModelCallableKHR,
    };
    size_t bit = (size_t)__builtin_ffs((int)stage) - 1;
    return bit < COUNT_OF(models) ? models[bit] : SpvExecutionModelMax;
}

static FragmentState fragment_state(const Draft *draft) {
    uint32_t hazards = draft->twins->hazards.certain | hazards_of_device(draft->device);
    return draft->is_late ? (FragmentState){0} : state_with(hazards);
}

static ShaderSource source_of(const Draft *draft, const StageCode *code) {
    return (ShaderSource){
        .words = code->code,
        .count = code->size / sizeof(uint32_t),
        .model = model_of(code->stage),
        .entry = code->entry,
        .has_subgroups = draft->device->abilities.subgroup_stages & code->stage,
        .fragment = fragment_state(draft),
    };
}

static Rewritten add_heatmap(const Draft *draft, const StageCode *code) {
    Twins *twins = draft->twins;
    twins->has_plane = twins->has_plane || plane_slot_new(draft->device, &twins->plane_slot);
    if (!twins->has_plane) {
        return (Rewritten){.obstacle = "there are too many shaders"};
    }

    ShaderSource source = source_of(draft, code);
    HeatmapOptions options = {
        .plane_pointer = plane_pointer(draft->device, twins->plane_slot),
        .tile_size = stream_control()->capture.tile_size,
        .plane_tiles = plane_tiles(),
        .partitions = draft->device->abilities.cheaper_forms,
    };
    return spirv_add_heatmap(&source, &options);
}

static uint32_t wave_size_of(const Device *device, const StageCode *code) {
    const VkPipelineShaderStageRequiredSubgroupSizeCreateInfo *required = chain_find(
        code->owner, VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_REQUIRED_SUBGROUP_SIZE_CREATE_INFO);
    uint32_t usual = device->abilities.subgroup_size ? device->abilities.subgroup_size : 1;
    return required ? required->requiredSubgroupSize : usual;
}

// The forms of a twin count into the same gauges.
static Gauge *find_gauge(const Twins *twins, const Gauge *described) {
    array_each (known, &twins->gauges) {
        if ((*known)->hash == described->hash && (*known)->stage == described->stage &&
            strcmp((*known)->source.entry, described->source.entry) == 0) {
            return *known;
        }
    }
    return NULL;
}

static Rewritten add_profile(const Draft *draft, const StageCode *code) {
    Device *device = draft->device;
    Twins *twins = draft->twins;
    if ((code->stage & STAGES_BEFORE_RASTERIZATION) && !device->abilities.vertex_stores) {
        return (Rewritten){.obstacle = "the device lacks vertexPipelineStoresAndAtomics"};
    }

    Gauge described = {
        .source = source_of(draft, code),
        .hash = hash_bytes(code->code, code->size),
        .stage = intern_text(shader_stage_name(code->stage).text),
        .wave_size = wave_size_of(device, code),
        .runs_on_cpu = device_is_software(device),
        .is_shader_object = twins->are_shader_objects,
    };
    Gauge *known = find_gauge(twins, &described);
    Gauge *gauge = known || !array_try_reserve(&twins->gauges, twins->gauges.count + 1)
                       ? known
                       : gauge_new(device, &described);
    if (!gauge) {
        return (Rewritten){.obstacle = "there are too many shaders"};
    }

    ProfileOptions options = gauge_options(device, gauge);
    Rewritten rewritten = spirv_add_profile(&described.source, &options, &gauge->slots);
    if (!known && !rewritten.obstacle) {
        twins->gauges.items[twins->gauges.count++] = gauge;
    }
    return rewritten;
}

static void report_heatmap(const Draft *draft, const char *reason) {
    publish_notice(NOTICE_MISSING, "The heatmap leaves out pipeline %016" PRIx64 ": %s.",
                   draft->pipeline_hash, reason);
}

void draft_report_failure(const Draft *draft, const char *reason) {
    if (draft->twins->has_plane) {
        report_heatmap(draft, reason);
    }
    for (size_t index = 0; draft->kind == CAPTURE_SHADERS && index < draft->twins->gauges.count;
         index++) {
        publish_notice(NOTICE_MISSING, "Profiles leave out shader %016" PRIx64 ": %s.",
                       draft->twins->gauges.items[index]->hash, reason);
    }
}

typedef Rewritten Rewriter(const Draft *draft, const StageCode *code);

// Returns NULL, or why the code stays as it is.
static const char *apply(Draft *draft, StageCode *code, Rewriter *rewriter) {
    if (!code->code) {
        return "the program did not give its SPIR-V";
    }

    Rewritten result = rewriter(draft, code);
    size_t size = result.words.count * sizeof(uint32_t);
    const void *copy = result.obstacle ? NULL : draft_copy(draft, result.words.items, size);
    array_free(&result.words);
    if (!copy) {
        return result.obstacle ? result.obstacle : "memory ran out";
    }

    code->code = copy;
    code->size = size;
    if (result.tests != TESTS_AS_WRITTEN) {
        draft->twins->tests = result.tests;
    }
    return NULL;
}

// The profile comes first, since it speaks of the instructions in the program's own code.
bool draft_rewrite_code(Draft *draft, StageCode *code) {
    const void *original = code->code;
    uint64_t hash = original ? hash_bytes(original, code->size) : 0;

    const char *obstacle = draft->kind == CAPTURE_SHADERS ? apply(draft, code, add_profile) : NULL;
    if (obstacle) {
        publish_notice(NOTICE_MISSING, "Profiles leave out shader %016" PRIx64 ": %s.", hash,
                       obstacle);
    }

    bool has_heat = code->stage == VK_SHADER_STAGE_FRAGMENT_BIT &&
                    (draft->device->abilities.captures & CAPTURE_HEATMAP);
    obstacle = has_heat ? apply(draft, code, add_heatmap) : NULL;
    if (obstacle) {
        report_heatmap(draft, obstacle);
    }
    return code->code != original;
}

static StageCode code_of_stage(Device *device, const VkPipelineShaderStageCreateInfo *stage) {
    const KeptCode *kept = handles_get_object(&device->shader_code, KEY(stage->module));
    const VkShaderModuleCreateInfo *given =
        chain_find(stage, VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO);
    StageCode code = {.stage = stage->stage, .entry = stage->pName, .owner = stage};

    if (kept || given) {
        code.code = kept ? kept->words : given->pCode;
        code.size = kept ? kept->size : given->codeSize;
    }
    return code;
}

void draft_rewrite_stage(Draft *draft, VkPipelineShaderStageCreateInfo *stage) {
    Device *device = draft->device;
    StageCode code = code_of_stage(device, stage);
    if (!draft_rewrite_code(draft, &code)) {
        return;
    }

    bool has_room = array_try_reserve(&draft->modules, draft->modules.count + 1);
    VkShaderModule module =
        has_room ? own_shader_module(device, code.code, code.size) : VK_NULL_HANDLE;
    if (!module) {
        draft_report_failure(draft, "the driver refused the rewritten code");
        return;
    }

    stage->module = draft->modules.items[draft->modules.count++] = module;
    chain_remove(&draft->arena, stage, VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO);
    draft->differs = true;
}

static void take_on(Draft *draft, const Twins *library) {
    Twins *twins = draft->twins;
    if (library->has_plane) {
        twins->has_plane = true;
        twins->plane_slot = library->plane_slot;
    }
    if (library->tests != TESTS_AS_WRITTEN) {
        twins->tests = library->tests;
    }
    twins->hazards.certain |= library->hazards.certain;
    twins->hazards.dynamic |= library->hazards.dynamic;
    twins->groups.count += library->groups.count;

    for (size_t index = 0; draft->kind == CAPTURE_SHADERS && index < library->gauges.count;
         index++) {
        count_loss(LOSS_NO_MEMORY, !array_try_add(&twins->gauges, library->gauges.items[index]));
    }
}

void draft_link(Draft *draft, VkPipelineLibraryCreateInfoKHR *linked) {
    VkPipeline *handles =
        linked ? draft_copy(draft, linked->pLibraries, linked->libraryCount * sizeof *handles)
               : NULL;

    for (uint32_t index = 0; handles && index < linked->libraryCount; index++) {
        const Pipeline *library =
            handles_get_object(&draft->device->pipelines, KEY(handles[index]));
        if (!library) {
            continue;
        }

        const Twins *twins = &library->twins;
        TwinForms forms = twins->forms[purpose_of(draft->kind)];
        uint64_t twin =
            draft->is_late && twins->tests != TESTS_AS_WRITTEN ? forms.late : forms.usual;
        if (!draft->is_late) {
            take_on(draft, twins);
        }
        if (twin) {
            handles[index] = (VkPipeline)twin;
            linked->pLibraries = handles;
            draft->differs = true;
        }
    }
}

void *draft_copy(Draft *draft, const void *items, size_t size) {
    void *copy = size ? arena_try_allocate(&draft->arena, size) : NULL;
    return copy ? memcpy(copy, items, size) : NULL;
}

void draft_free(Draft *draft) {
    array_each (module, &draft->modules) {
        draft->device->next.DestroyShaderModule(draft->device->handle, *module, NULL);
    }
    array_free(&draft->modules);
    arena_free(&draft->arena);
}
