// One ray goes straight down through each point of the square. The triangle lets those in its
// first quarter of rows through. A miss calls the callable shader.
#include "base/memory.h"
#include "scene.h"

#include "box.rint.h"
#include "hit.rchit.h"
#include "holes.rahit.h"
#include "launch.rgen.h"
#include "query.comp.h"
#include "sky.rcall.h"
#include "sky.rmiss.h"

// The first three groups have the numbers of their stages.
enum {
    LAUNCH,
    MISS,
    CALLABLE,
    HIT,
    HOLES,
    BOX
};

enum {
    TRIANGLE_GROUP = 3,
    GROUP_COUNT = 5,
    HANDLE_SIZE = 32,
    GROUP_STRIDE = 256
};

static void create_room(Stage *stage, VkBufferUsageFlags more) {
    stage->room =
        buffer_create(&stage->gpu, NULL, ROOM_SIZE,
                      more | VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT |
                          VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY_BIT_KHR |
                          VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_STORAGE_BIT_KHR |
                          VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
    build_world(stage);
}

#define NONE VK_SHADER_UNUSED_KHR
#define GROUP(kind, general, closest_hit, any_hit, intersection)                          \
    {                                                                                     \
        VK_STRUCTURE_TYPE_RAY_TRACING_SHADER_GROUP_CREATE_INFO_KHR, NULL,                 \
            VK_RAY_TRACING_SHADER_GROUP_TYPE_##kind##_KHR, general, closest_hit, any_hit, \
            intersection, NULL                                                            \
    }

static const VkRayTracingShaderGroupCreateInfoKHR groups[GROUP_COUNT] = {
    GROUP(GENERAL, LAUNCH, NONE, NONE, NONE),
    GROUP(GENERAL, MISS, NONE, NONE, NONE),
    GROUP(GENERAL, CALLABLE, NONE, NONE, NONE),
    GROUP(TRIANGLES_HIT_GROUP, NONE, HIT, HOLES, NONE),
    GROUP(PROCEDURAL_HIT_GROUP, NONE, HIT, NONE, BOX),
};

static void create_pipeline(Stage *stage) {
    const Gpu *gpu = &stage->gpu;
    VkPipelineShaderStageCreateInfo shaders[] = {
        [LAUNCH] = shader_stage_create(gpu, VK_SHADER_STAGE_RAYGEN_BIT_KHR, CODE(launch_rgen)),
        [MISS] = shader_stage_create(gpu, VK_SHADER_STAGE_MISS_BIT_KHR, CODE(sky_rmiss)),
        [CALLABLE] = shader_stage_create(gpu, VK_SHADER_STAGE_CALLABLE_BIT_KHR, CODE(sky_rcall)),
        [HIT] = shader_stage_create(gpu, VK_SHADER_STAGE_CLOSEST_HIT_BIT_KHR, CODE(hit_rchit)),
        [HOLES] = shader_stage_create(gpu, VK_SHADER_STAGE_ANY_HIT_BIT_KHR, CODE(holes_rahit)),
        [BOX] = shader_stage_create(gpu, VK_SHADER_STAGE_INTERSECTION_BIT_KHR, CODE(box_rint)),
    };
    VkRayTracingPipelineCreateInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_RAY_TRACING_PIPELINE_CREATE_INFO_KHR,
        .stageCount = COUNT_OF(shaders),
        .pStages = shaders,
        .groupCount = GROUP_COUNT,
        .pGroups = groups,
        .maxPipelineRayRecursionDepth = 1,
        .layout = stage->layout,
    };

    CHECK(GPU_COMMAND(gpu, vkCreateRayTracingPipelinesKHR)(
        gpu->device, VK_NULL_HANDLE, VK_NULL_HANDLE, 1, &info, NULL, &stage->pipeline));
    gpu_name(gpu, VK_OBJECT_TYPE_PIPELINE, (uint64_t)stage->pipeline, "rays");
    for (size_t index = 0; index < COUNT_OF(shaders); index++) {
        vkDestroyShaderModule(gpu->device, shaders[index].module, NULL);
    }
}

static VkStridedDeviceAddressRegionKHR table_of(const Stage *stage, uint32_t group,
                                                uint32_t count) {
    VkDeviceAddress first = buffer_address(&stage->gpu, &stage->room) / GROUP_STRIDE + 1;
    return (VkStridedDeviceAddressRegionKHR){(first + group) * GROUP_STRIDE, GROUP_STRIDE,
                                             (VkDeviceSize)count * GROUP_STRIDE};
}

static void prepare_rays(Stage *stage) {
    const Gpu *gpu = &stage->gpu;
    create_room(stage, VK_BUFFER_USAGE_SHADER_BINDING_TABLE_BIT_KHR);
    create_pipeline(stage);

    for (uint32_t group = 0; group < GROUP_COUNT; group++) {
        VkDeviceSize offset =
            table_of(stage, group, 1).deviceAddress - buffer_address(gpu, &stage->room);
        CHECK(GPU_COMMAND(gpu, vkGetRayTracingShaderGroupHandlesKHR)(
            gpu->device, stage->pipeline, group, 1, HANDLE_SIZE,
            (char *)stage->room.mapped + offset));
    }
}

static void trace(const Stage *stage, VkCommandBuffer commands) {
    VkStridedDeviceAddressRegionKHR launch = table_of(stage, LAUNCH, 1);
    VkStridedDeviceAddressRegionKHR miss = table_of(stage, MISS, 1);
    VkStridedDeviceAddressRegionKHR hits = table_of(stage, TRIANGLE_GROUP, 2);
    VkStridedDeviceAddressRegionKHR callable = table_of(stage, CALLABLE, 1);

    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_RAY_TRACING_KHR, stage->pipeline);
    PFN_vkCmdTraceRaysKHR trace_rays = GPU_COMMAND(&stage->gpu, vkCmdTraceRaysKHR);
    trace_rays(commands, &launch, &miss, &hits, &callable, stage->work.side, stage->work.side, 1);
}

static void prepare_queries(Stage *stage) {
    create_room(stage, 0);
    stage->pipeline =
        compute_pipeline_create(&stage->gpu, "queries", stage->layout, CODE(query_comp));
}

static VkPhysicalDeviceAccelerationStructureFeaturesKHR with_structures = {
    .accelerationStructure = VK_TRUE,
    .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ACCELERATION_STRUCTURE_FEATURES_KHR,
};
static VkPhysicalDeviceRayQueryFeaturesKHR with_queries = {
    VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_QUERY_FEATURES_KHR, &with_structures, VK_TRUE};
static VkPhysicalDeviceRayTracingPipelineFeaturesKHR with_pipelines = {
    .rayTracingPipeline = VK_TRUE,
    .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_TRACING_PIPELINE_FEATURES_KHR,
    .pNext = &with_structures,
};

#define STRUCTURES_AND(extension)                                                           \
    (const char *const[]) {                                                                 \
        "VK_KHR_acceleration_structure", "VK_KHR_deferred_host_operations", extension, NULL \
    }

const Scene ray_scenes[] = {
    {.name = "rays",
     .options = {.device_extensions = STRUCTURES_AND("VK_KHR_ray_tracing_pipeline"),
                 .features = &with_pipelines},
     .prepare = prepare_rays,
     .record = trace},
    {.name = "queries",
     .options = {.device_extensions = STRUCTURES_AND("VK_KHR_ray_query"),
                 .features = &with_queries},
     .prepare = prepare_queries,
     .record = dispatch_square},
    {0},
};
