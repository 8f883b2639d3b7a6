#include "probe/vulkan/pipeline.h"

#include "base/hash.h"
#include "probe/core/call.h"
#include "probe/core/code.h"
#include "probe/core/facts.h"
#include "probe/core/intern.h"
#include "probe/core/stream.h"
#include "probe/vulkan/capture/bind.h"
#include "probe/vulkan/chain.h"
#include "probe/vulkan/command_buffer.h"
#include "probe/vulkan/executable.h"
#include "probe/vulkan/hooks.h"
#include "probe/vulkan/pipeline_flags.h"
#include "probe/vulkan/resource.h"
#include "probe/vulkan/shader.h"

#include <limits.h>

Id pipeline_id(Device *device, uint64_t handle) {
    const Pipeline *pipeline = handles_get_object(&device->pipelines, handle);
    return pipeline ? pipeline->id : 0;
}

void pipeline_free(void *pipeline) {
    Pipeline *own = pipeline;
    if (own) {
        twins_destroy(own->device, &own->twins);
    }
    free(pipeline);
}

static PipelineRow begin_row(const Device *device, const CallRow *call, const char *kind) {
    return (PipelineRow){
        .id = new_id(), .device = device->id, .kind = intern_text(kind), .call = call->id};
}

static void add_stages(Device *device, PipelineRow *row, uint32_t count,
                       const VkPipelineShaderStageCreateInfo *stages) {
    for (uint32_t index = 0; index < count; index++) {
        Shader shader = shader_of_stage(device, &stages[index]);
        shader_add_to(row, &shader);
    }
}

static void add_libraries(Device *device, PipelineRow *row,
                          const VkPipelineLibraryCreateInfoKHR *linked) {
    for (uint32_t index = 0; linked && index < linked->libraryCount; index++) {
        const Pipeline *library =
            handles_get_object(&device->pipelines, KEY(linked->pLibraries[index]));
        row->hash = hash_add_number(row->hash, library ? library->hash : 0);
        if (library) {
            publish(&(LinkedLibraryRow){.pipeline = row->id, .library = library->id});
        }
    }
}

// As a resource it has the same id, so that one name serves both. `library` may be NULL.
static Pipeline *remember(Device *device, uint64_t handle, const PipelineRow *row,
                          const PipelineState *library) {
    publish(row);
    Pipeline *pipeline = malloc(sizeof *pipeline + (library ? sizeof *library : 0));
    if (!pipeline || !handles_put_object(&device->pipelines, handle, pipeline)) {
        free(pipeline);
        count_loss(LOSS_LIFETIME, 1);
        return NULL;
    }

    *pipeline =
        (Pipeline){.device = device, .id = row->id, .hash = row->hash, .is_library = library};
    if (library) {
        pipeline->library_state[0] = *library;
    }
    resource_publish(device, "pipeline", (ResourceRow){.id = row->id, .state = row->state});
    return pipeline;
}

// Both may be NULL.
static void give_twins(Device *device, Pipeline *pipeline, Twins *twins) {
    if (twins && pipeline) {
        pipeline->twins = *twins;
    } else if (twins) {
        twins_destroy(device, twins);
    }
}

static void forget(Device *device, uint64_t handle) {
    Pipeline *pipeline = handles_take_object(&device->pipelines, handle);
    publish_retirement(pipeline ? pipeline->id : 0);
    pipeline_free(pipeline);
}

static void add_graphics(Device *device, const CallRow *call,
                         const VkGraphicsPipelineCreateInfo *info, VkPipeline handle) {
    const VkPipelineLibraryCreateInfoKHR *linked =
        chain_find(info, VK_STRUCTURE_TYPE_PIPELINE_LIBRARY_CREATE_INFO_KHR);
    PipelineState state = pipeline_state_read(device, info);
    for (uint32_t index = 0; linked && index < linked->libraryCount; index++) {
        const Pipeline *library =
            handles_get_object(&device->pipelines, KEY(linked->pLibraries[index]));
        if (library && library->is_library) {
            pipeline_state_link(&state, library->library_state);
        }
    }

    // A library without shader state ignores its stages, which may then be garbage.
    VkGraphicsPipelineLibraryFlagsEXT parts = pipeline_parts(info);
    bool has_stages = parts & (VK_GRAPHICS_PIPELINE_LIBRARY_PRE_RASTERIZATION_SHADERS_BIT_EXT |
                               VK_GRAPHICS_PIPELINE_LIBRARY_FRAGMENT_SHADER_BIT_EXT);
    bool is_library =
        chain_find(info, VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_LIBRARY_CREATE_INFO_EXT) ||
        (pipeline_flags(info) & VK_PIPELINE_CREATE_LIBRARY_BIT_KHR);

    PipelineRow row = begin_row(device, call, "graphics");
    row.hash = row.state = pipeline_state_intern(&state);
    add_stages(device, &row, has_stages ? info->stageCount : 0, info->pStages);
    add_libraries(device, &row, linked);
    Pipeline *pipeline = remember(device, KEY(handle), &row, is_library ? &state : NULL);
    if (pipeline) {
        pipeline->twins = twins_of_graphics(device, info, &state, row.hash);
    }
}

// In each of these hooks, a pipeline that failed has a null handle and the others are good.
static VKAPI_ATTR VkResult VKAPI_CALL create_graphics(VkDevice handle, VkPipelineCache cache,
                                                      uint32_t count,
                                                      const VkGraphicsPipelineCreateInfo *infos,
                                                      const VkAllocationCallbacks *allocator,
                                                      VkPipeline *created) {
    Device *device = device_of(handle);

    Arena arena = {0};
    infos = ask_for_executables(&arena, device, infos, count, sizeof *infos);

    CallRow call = call_begin(CALL_COMPILE, "vkCreateGraphicsPipelines", device->id);
    VkResult result =
        device->next.CreateGraphicsPipelines(handle, cache, count, infos, allocator, created);
    call_end(&call);

    for (uint32_t index = 0; index < count; index++) {
        if (created[index]) {
            add_graphics(device, &call, &infos[index], created[index]);
        }
    }
    end_executables(&arena, device, created, count);
    return result;
}

static VKAPI_ATTR VkResult VKAPI_CALL create_compute(VkDevice handle, VkPipelineCache cache,
                                                     uint32_t count,
                                                     const VkComputePipelineCreateInfo *infos,
                                                     const VkAllocationCallbacks *allocator,
                                                     VkPipeline *created) {
    Device *device = device_of(handle);

    Arena arena = {0};
    infos = ask_for_executables(&arena, device, infos, count, sizeof *infos);

    CallRow call = call_begin(CALL_COMPILE, "vkCreateComputePipelines", device->id);
    VkResult result =
        device->next.CreateComputePipelines(handle, cache, count, infos, allocator, created);
    call_end(&call);

    for (uint32_t index = 0; index < count; index++) {
        if (created[index]) {
            PipelineRow row = begin_row(device, &call, "compute");
            Twins twins = twins_of_compute(device, &infos[index]);
            add_stages(device, &row, 1, &infos[index].stage);
            give_twins(device, remember(device, KEY(created[index]), &row, NULL), &twins);
        }
    }
    end_executables(&arena, device, created, count);
    return result;
}

static void add_ray_tracing(Device *device, const CallRow *call,
                            const VkRayTracingPipelineCreateInfoKHR *info, VkPipeline handle) {
    PipelineRow row = begin_row(device, call, "ray_tracing");
    Twins twins = twins_of_ray_tracing(device, info);
    add_stages(device, &row, info->stageCount, info->pStages);
    add_libraries(device, &row, info->pLibraryInfo);
    give_twins(device, remember(device, KEY(handle), &row, NULL), &twins);
}

// The handles of a deferred creation are written later, where we do not see them. Work that uses
// such a pipeline is timed, but names none. For profiles, we decline to defer, as a driver may.
static VKAPI_ATTR VkResult VKAPI_CALL
create_ray_tracing(VkDevice handle, VkDeferredOperationKHR deferral, VkPipelineCache cache,
                   uint32_t count, const VkRayTracingPipelineCreateInfoKHR *infos,
                   const VkAllocationCallbacks *allocator, VkPipeline *created) {
    Device *device = device_of(handle);
    bool declines = deferral && (device->abilities.captures & CAPTURE_SHADERS);

    Arena arena = {0};
    if (declines || !deferral) {
        infos = ask_for_executables(&arena, device, infos, count, sizeof *infos);
    }

    CallRow call = call_begin(CALL_COMPILE, "vkCreateRayTracingPipelinesKHR", device->id);
    VkResult result = device->next.CreateRayTracingPipelinesKHR(
        handle, declines ? VK_NULL_HANDLE : deferral, cache, count, infos, allocator, created);
    call_end(&call);

    for (uint32_t index = 0; result != VK_OPERATION_DEFERRED_KHR && index < count; index++) {
        if (created[index]) {
            add_ray_tracing(device, &call, &infos[index], created[index]);
        }
    }
    end_executables(&arena, device, created, count);
    return declines && result == VK_SUCCESS ? VK_OPERATION_NOT_DEFERRED_KHR : result;
}

static VKAPI_ATTR void VKAPI_CALL destroy(VkDevice handle, VkPipeline pipeline,
                                          const VkAllocationCallbacks *allocator) {
    Device *device = device_of(handle);
    forget(device, KEY(pipeline));
    device->next.DestroyPipeline(handle, pipeline, allocator);
}

static void set_bound(CommandBuffer *buffer, BindPoint point, uint64_t handle) {
    command_buffer_credit_draws(buffer);
    buffer->pipelines[point] = pipeline_id(buffer->device, handle);
    if (buffer->state) {
        draw_state_set_pipeline(buffer->state, handle);
    }
}

static VKAPI_ATTR void VKAPI_CALL bind(VkCommandBuffer handle, VkPipelineBindPoint point,
                                       VkPipeline pipeline) {
    CommandBuffer *buffer = command_buffer_of(handle);
    VkShaderStageFlags stages = 0;
    if (point == VK_PIPELINE_BIND_POINT_GRAPHICS) {
        stages = VK_SHADER_STAGE_ALL_GRAPHICS | VK_SHADER_STAGE_TASK_BIT_EXT |
                 VK_SHADER_STAGE_MESH_BIT_EXT;
        set_bound(buffer, BOUND_GRAPHICS, KEY(pipeline));
    } else if (point == VK_PIPELINE_BIND_POINT_COMPUTE) {
        stages = VK_SHADER_STAGE_COMPUTE_BIT;
        set_bound(buffer, BOUND_COMPUTE, KEY(pipeline));
    } else if (point == VK_PIPELINE_BIND_POINT_RAY_TRACING_KHR) {
        set_bound(buffer, BOUND_RAY_TRACING, KEY(pipeline));
        capture_note_rays(buffer, pipeline);
    }

    uint64_t chosen = capture_bind(buffer, KEY(pipeline), stages);
    buffer->next->CmdBindPipeline(handle, point, (VkPipeline)chosen);
}

#ifdef VK_EXT_shader_object
static VKAPI_ATTR VkResult VKAPI_CALL create_shaders(VkDevice handle, uint32_t count,
                                                     const VkShaderCreateInfoEXT *infos,
                                                     const VkAllocationCallbacks *allocator,
                                                     VkShaderEXT *created) {
    Device *device = device_of(handle);
    CallRow call = call_begin(CALL_COMPILE, "vkCreateShadersEXT", device->id);
    VkResult result = device->next.CreateShadersEXT(handle, count, infos, allocator, created);
    call_end(&call);
    Twins *twins = result == VK_SUCCESS ? twins_of_shader_objects(device, count, infos) : NULL;

    for (uint32_t index = 0; index < count; index++) {
        const VkShaderCreateInfoEXT *info = &infos[index];
        if (created[index]) {
            bool is_spirv = info->codeType == VK_SHADER_CODE_TYPE_SPIRV_EXT;
            PipelineRow row = begin_row(device, &call, "shader_object");
            shader_add_to(&row, &(Shader){
                                    .stage = info->stage,
                                    .code = intern_code(info->pCode, info->codeSize),
                                    .entry = is_spirv ? info->pName : NULL,
                                    .specialization = is_spirv ? info->pSpecializationInfo : NULL,
                                });
            give_twins(device, remember(device, KEY(created[index]), &row, NULL),
                       twins ? &twins[index] : NULL);
        }
    }
    free(twins);
    return result;
}

static VKAPI_ATTR void VKAPI_CALL destroy_shader(VkDevice handle, VkShaderEXT shader,
                                                 const VkAllocationCallbacks *allocator) {
    Device *device = device_of(handle);
    forget(device, KEY(shader));
    device->next.DestroyShaderEXT(handle, shader, allocator);
}

// With shader objects, a draw is credited to its fragment shader.
static VKAPI_ATTR void VKAPI_CALL bind_shaders(VkCommandBuffer handle, uint32_t count,
                                               const VkShaderStageFlagBits *stages,
                                               const VkShaderEXT *shaders) {
    CommandBuffer *buffer = command_buffer_of(handle);
    VkShaderEXT chosen[sizeof(VkShaderStageFlags) * CHAR_BIT]; // each stage comes at most once
    for (uint32_t index = 0; index < count && index < COUNT_OF(chosen); index++) {
        uint64_t shader = shaders ? KEY(shaders[index]) : 0;
        if (stages[index] == VK_SHADER_STAGE_FRAGMENT_BIT) {
            set_bound(buffer, BOUND_GRAPHICS, shader);
        } else if (stages[index] == VK_SHADER_STAGE_COMPUTE_BIT) {
            set_bound(buffer, BOUND_COMPUTE, shader);
        }
        chosen[index] = (VkShaderEXT)capture_bind(buffer, shader, stages[index]);
    }
    buffer->next->CmdBindShadersEXT(handle, count, stages,
                                    shaders && count <= COUNT_OF(chosen) ? chosen : shaders);
}
#endif

const Hook pipeline_hooks[] = {
    HOOK(CreateGraphicsPipelines, create_graphics),
    HOOK(CreateComputePipelines, create_compute),
    HOOK(CreateRayTracingPipelinesKHR, create_ray_tracing),
    HOOK(DestroyPipeline, destroy),
    HOOK(CmdBindPipeline, bind),
#ifdef VK_EXT_shader_object
    HOOK(CreateShadersEXT, create_shaders),
    HOOK(DestroyShaderEXT, destroy_shader),
    HOOK(CmdBindShadersEXT, bind_shaders),
#endif
    {0},
};
