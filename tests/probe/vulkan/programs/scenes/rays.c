// Builds an acceleration structure of one box, and launches rays.
#include "scene.h"

#include "count.rgen.h"

// One buffer holds everything, in parts that suit any driver's alignment.
enum {
    PART_SIZE = 64 << 10,
    BOX_PART = 0,
    SIZE_PART = PART_SIZE / 2,
    TABLE_PART = PART_SIZE,
    STRUCTURE_PART = 2 * PART_SIZE,
    SCRATCH_PART = 3 * PART_SIZE,
    ROOM_SIZE = 16 * PART_SIZE,
    GROUP_HANDLE_SIZE = 32,
};

static VkDeviceAddress address_of(const Gpu *gpu, const Buffer *buffer) {
    VkBufferDeviceAddressInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO,
                                      .buffer = buffer->handle};
    return vkGetBufferDeviceAddress(gpu->device, &info);
}

static VkAccelerationStructureKHR build_box(const Gpu *gpu, VkCommandBuffer commands,
                                            const Buffer *room) {
    VkAccelerationStructureCreateInfoKHR create = {
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_CREATE_INFO_KHR,
        .buffer = room->handle,
        .offset = STRUCTURE_PART,
        .size = PART_SIZE,
        .type = VK_ACCELERATION_STRUCTURE_TYPE_BOTTOM_LEVEL_KHR,
    };
    VkAccelerationStructureKHR structure;
    CHECK(
        GPU_COMMAND(gpu, vkCreateAccelerationStructureKHR)(gpu->device, &create, NULL, &structure));

    *(VkAabbPositionsKHR *)room->mapped = (VkAabbPositionsKHR){0, 0, 0, 1, 1, 1};
    VkAccelerationStructureGeometryKHR box = {
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_KHR,
        .geometryType = VK_GEOMETRY_TYPE_AABBS_KHR,
        .geometry.aabbs =
            {
                .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_AABBS_DATA_KHR,
                .data.deviceAddress = address_of(gpu, room) + BOX_PART,
                .stride = sizeof(VkAabbPositionsKHR),
            },
    };
    VkAccelerationStructureBuildGeometryInfoKHR build = {
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_BUILD_GEOMETRY_INFO_KHR,
        .type = create.type,
        .dstAccelerationStructure = structure,
        .geometryCount = 1,
        .pGeometries = &box,
        .scratchData.deviceAddress = (address_of(gpu, room) + SCRATCH_PART + 255) / 256 * 256,
    };
    const VkAccelerationStructureBuildRangeInfoKHR *range =
        &(VkAccelerationStructureBuildRangeInfoKHR){.primitiveCount = 1};
    GPU_COMMAND(gpu, vkCmdBuildAccelerationStructuresKHR)(commands, 1, &build, &range);
    return structure;
}

static VkPipeline create_launcher(const Stage *stage) {
    const Gpu *gpu = &stage->gpu;
    VkPipelineShaderStageCreateInfo shader = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
        .stage = VK_SHADER_STAGE_RAYGEN_BIT_KHR,
        .module = module_create(gpu, CODE(count_rgen)),
        .pName = "main",
    };
    VkRayTracingShaderGroupCreateInfoKHR group = {
        .sType = VK_STRUCTURE_TYPE_RAY_TRACING_SHADER_GROUP_CREATE_INFO_KHR,
        .closestHitShader = VK_SHADER_UNUSED_KHR,
        .anyHitShader = VK_SHADER_UNUSED_KHR,
        .intersectionShader = VK_SHADER_UNUSED_KHR,
    };
    VkRayTracingPipelineCreateInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_RAY_TRACING_PIPELINE_CREATE_INFO_KHR,
        .stageCount = 1,
        .pStages = &shader,
        .groupCount = 1,
        .pGroups = &group,
        .layout = stage->layout,
    };

    PFN_vkCreateRayTracingPipelinesKHR create = GPU_COMMAND(gpu, vkCreateRayTracingPipelinesKHR);
    VkPipeline pipeline;
    CHECK(create(gpu->device, VK_NULL_HANDLE, VK_NULL_HANDLE, 1, &info, NULL, &pipeline));
    gpu_name(gpu, VK_OBJECT_TYPE_PIPELINE, (uint64_t)pipeline, "launcher");
    vkDestroyShaderModule(gpu->device, shader.module, NULL);
    return pipeline;
}

static void launch(const Stage *stage, VkCommandBuffer commands, VkPipeline pipeline,
                   const Buffer *room) {
    const Gpu *gpu = &stage->gpu;
    const VkPipelineBindPoint point = VK_PIPELINE_BIND_POINT_RAY_TRACING_KHR;
    VkDeviceAddress start = address_of(gpu, room);
    VkStridedDeviceAddressRegionKHR table = {(start + TABLE_PART + 255) / 256 * 256,
                                             GROUP_HANDLE_SIZE, GROUP_HANDLE_SIZE};
    VkStridedDeviceAddressRegionKHR none = {0};
    CHECK(GPU_COMMAND(gpu, vkGetRayTracingShaderGroupHandlesKHR)(
        gpu->device, pipeline, 0, 1, GROUP_HANDLE_SIZE,
        (char *)room->mapped + (table.deviceAddress - start)));

    vkCmdBindPipeline(commands, point, pipeline);
    vkCmdBindDescriptorSets(commands, point, stage->layout, 0, 1, &stage->set, 0, NULL);
    if (stage_has_argument(stage, "indirect")) {
        *(VkTraceRaysIndirectCommandKHR *)((char *)room->mapped + SIZE_PART) =
            (VkTraceRaysIndirectCommandKHR){4, 4, 1};
        PFN_vkCmdTraceRaysIndirectKHR trace = GPU_COMMAND(gpu, vkCmdTraceRaysIndirectKHR);
        trace(commands, &table, &none, &none, &none, start + SIZE_PART);
    } else {
        GPU_COMMAND(gpu, vkCmdTraceRaysKHR)(commands, &table, &none, &none, &none, 4, 4, 1);
    }
}

static void rays(Stage *stage) {
    const Gpu *gpu = &stage->gpu;
    Buffer room = buffer_create(
        gpu, NULL, ROOM_SIZE,
        VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
            VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_STORAGE_BIT_KHR |
            VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY_BIT_KHR |
            VK_BUFFER_USAGE_SHADER_BINDING_TABLE_BIT_KHR | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT);
    VkPipeline launcher = create_launcher(stage);

    VkCommandBuffer commands = stage_begin(stage, NULL, 0);
    VkAccelerationStructureKHR structure = build_box(gpu, commands, &room);
    launch(stage, commands, launcher, &room);
    stage_finish(stage, commands);

    GPU_COMMAND(gpu, vkDestroyAccelerationStructureKHR)(gpu->device, structure, NULL);
    vkDestroyPipeline(gpu->device, launcher, NULL);
    buffer_destroy(gpu, &room);
}

static VkPhysicalDeviceAccelerationStructureFeaturesKHR structure_features = {
    .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ACCELERATION_STRUCTURE_FEATURES_KHR,
    .accelerationStructure = VK_TRUE,
};
static VkPhysicalDeviceRayTracingPipelineFeaturesKHR features = {
    .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_TRACING_PIPELINE_FEATURES_KHR,
    .pNext = &structure_features,
    .rayTracingPipeline = VK_TRUE,
    .rayTracingPipelineTraceRaysIndirect = VK_TRUE,
};
static const char *const extensions[] = {"VK_KHR_acceleration_structure",
                                         "VK_KHR_deferred_host_operations",
                                         "VK_KHR_ray_tracing_pipeline", NULL};

const Scene ray_scenes[] = {
    {"rays", rays, {.device_extensions = extensions, .features = &features}},
    {0},
};
