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

#include <string.h>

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
    GROUP_STRIDE = 256,
    STACK_SIZE = 1024,
    ARGUMENTS_START = 8 << 10 // in the room
};

typedef VkStridedDeviceAddressRegionKHR Table;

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

static VkPipeline create_pipeline(const Stage *stage, VkRayTracingPipelineCreateInfoKHR info) {
    const Gpu *gpu = &stage->gpu;
    VkPipeline pipeline;
    info.sType = VK_STRUCTURE_TYPE_RAY_TRACING_PIPELINE_CREATE_INFO_KHR;
    info.maxPipelineRayRecursionDepth = 1;
    info.layout = stage->layout;
    CHECK(GPU_COMMAND(gpu, vkCreateRayTracingPipelinesKHR)(
        gpu->device, VK_NULL_HANDLE, VK_NULL_HANDLE, 1, &info, NULL, &pipeline));

    gpu_name(gpu, VK_OBJECT_TYPE_PIPELINE, (uint64_t)pipeline, "rays");
    for (uint32_t index = 0; index < info.stageCount; index++) {
        vkDestroyShaderModule(gpu->device, info.pStages[index].module, NULL);
    }
    return pipeline;
}

#define SHADER(kind, code) \
    shader_stage_create(&stage->gpu, VK_SHADER_STAGE_##kind##_BIT_KHR, CODE(code))

static void create_whole(Stage *stage) {
    VkPipelineShaderStageCreateInfo shaders[] = {
        [LAUNCH] = SHADER(RAYGEN, launch_rgen),   [MISS] = SHADER(MISS, sky_rmiss),
        [CALLABLE] = SHADER(CALLABLE, sky_rcall), [HIT] = SHADER(CLOSEST_HIT, hit_rchit),
        [HOLES] = SHADER(ANY_HIT, holes_rahit),   [BOX] = SHADER(INTERSECTION, box_rint),
    };
    stage->pipeline = create_pipeline(stage, (VkRayTracingPipelineCreateInfoKHR){
                                                 .stageCount = COUNT_OF(shaders),
                                                 .pStages = shaders,
                                                 .groupCount = GROUP_COUNT,
                                                 .pGroups = groups,
                                             });
}

// The launch, with a stack size to be set, and then the triangle's group from a library.
static void create_linked(Stage *stage) {
    static const VkRayTracingShaderGroupCreateInfoKHR triangles =
        GROUP(TRIANGLES_HIT_GROUP, NONE, 0, 1, NONE);
    static const VkRayTracingPipelineInterfaceCreateInfoKHR interface = {
        VK_STRUCTURE_TYPE_RAY_TRACING_PIPELINE_INTERFACE_CREATE_INFO_KHR, NULL, sizeof(uint32_t),
        2 * sizeof(float)};
    VkPipelineShaderStageCreateInfo shaders[] = {
        SHADER(RAYGEN, launch_rgen), SHADER(CLOSEST_HIT, hit_rchit), SHADER(ANY_HIT, holes_rahit)};
    VkPipeline library = create_pipeline(stage, (VkRayTracingPipelineCreateInfoKHR){
                                                    .flags = VK_PIPELINE_CREATE_LIBRARY_BIT_KHR,
                                                    .stageCount = 2,
                                                    .pStages = shaders + 1,
                                                    .groupCount = 1,
                                                    .pGroups = &triangles,
                                                    .pLibraryInterface = &interface,
                                                });

    VkPipelineLibraryCreateInfoKHR linked = {VK_STRUCTURE_TYPE_PIPELINE_LIBRARY_CREATE_INFO_KHR,
                                             NULL, 1, &library};
    VkDynamicState stack = VK_DYNAMIC_STATE_RAY_TRACING_PIPELINE_STACK_SIZE_KHR;
    VkPipelineDynamicStateCreateInfo dynamic = {
        VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO, NULL, 0, 1, &stack};
    stage->pipeline = create_pipeline(stage, (VkRayTracingPipelineCreateInfoKHR){
                                                 .stageCount = 1,
                                                 .pStages = shaders,
                                                 .groupCount = 1,
                                                 .pGroups = groups,
                                                 .pLibraryInfo = &linked,
                                                 .pLibraryInterface = &interface,
                                                 .pDynamicState = &dynamic,
                                             });
    stage->library = library;
}

static Table table_of(const Stage *stage, uint32_t group, uint32_t count) {
    VkDeviceAddress first = buffer_address(&stage->gpu, &stage->room) / GROUP_STRIDE + 1;
    return (Table){(first + group) * GROUP_STRIDE, GROUP_STRIDE,
                   (VkDeviceSize)count * GROUP_STRIDE};
}

// Tables begin with null handles.
static void create_tables(Stage *stage) {
    create_room(stage,
                VK_BUFFER_USAGE_SHADER_BINDING_TABLE_BIT_KHR | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT);
    memset(stage->room.mapped, 0, WORLD_START);
}

static void put_handle(const Stage *stage, uint32_t group, uint32_t place) {
    const Gpu *gpu = &stage->gpu;
    VkDeviceSize offset =
        table_of(stage, place, 1).deviceAddress - buffer_address(gpu, &stage->room);
    CHECK(GPU_COMMAND(gpu, vkGetRayTracingShaderGroupHandlesKHR)(
        gpu->device, stage->pipeline, group, 1, HANDLE_SIZE, (char *)stage->room.mapped + offset));
}

static void prepare_rays(Stage *stage) {
    create_tables(stage);
    create_whole(stage);
    for (uint32_t group = 0; group < GROUP_COUNT; group++) {
        put_handle(stage, group, group);
    }
}

static void bind(const Stage *stage, VkCommandBuffer commands) {
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_RAY_TRACING_KHR, stage->pipeline);
}

static void trace(const Stage *stage, VkCommandBuffer commands) {
    Table launch = table_of(stage, LAUNCH, 1);
    Table miss = table_of(stage, MISS, 1);
    Table hits = table_of(stage, TRIANGLE_GROUP, 2);
    Table callable = table_of(stage, CALLABLE, 1);

    bind(stage, commands);
    PFN_vkCmdTraceRaysKHR trace_rays = GPU_COMMAND(&stage->gpu, vkCmdTraceRaysKHR);
    trace_rays(commands, &launch, &miss, &hits, &callable, stage->work.side, stage->work.side, 1);
}

// Gives their address.
static VkDeviceAddress put_arguments(const Stage *stage, uint32_t place, const void *arguments,
                                     size_t size) {
    size_t offset = ARGUMENTS_START + (size_t)place * GROUP_STRIDE;
    memcpy((char *)stage->room.mapped + offset, arguments, size);
    return buffer_address(&stage->gpu, &stage->room) + offset;
}

static void prepare_linked(Stage *stage) {
    create_tables(stage);
    create_linked(stage);
    put_handle(stage, 0, LAUNCH);
    put_handle(stage, 1, TRIANGLE_GROUP);
}

// Twice, after one bind. The box and the sky have null handles.
static void trace_linked(const Stage *stage, VkCommandBuffer commands) {
    Table launch = table_of(stage, LAUNCH, 1);
    Table miss = table_of(stage, MISS, 1);
    Table hits = table_of(stage, TRIANGLE_GROUP, 2);
    VkTraceRaysIndirectCommandKHR grid = {stage->work.side, stage->work.side, 1};
    VkDeviceAddress arguments = put_arguments(stage, 0, &grid, sizeof grid);
    PFN_vkCmdTraceRaysIndirectKHR trace_rays = GPU_COMMAND(&stage->gpu, vkCmdTraceRaysIndirectKHR);

    bind(stage, commands);
    GPU_COMMAND(&stage->gpu, vkCmdSetRayTracingPipelineStackSizeKHR)(commands, STACK_SIZE);
    trace_rays(commands, &launch, &miss, &hits, &(Table){0}, arguments);
    wait_for_all(commands);
    trace_rays(commands, &launch, &miss, &hits, &(Table){0}, arguments);
}

// The upper half of the square with tables of their true size, and then all of it with tables that
// reach to the room's end.
static void trace_from_memory(const Stage *stage, VkCommandBuffer commands) {
    uint32_t side = stage->work.side;
    bind(stage, commands);

    for (uint32_t turn = 0; turn < 2; turn++) {
        VkDeviceSize size = turn ? ROOM_SIZE - ARGUMENTS_START : 2 * GROUP_STRIDE;
        VkTraceRaysIndirectCommand2KHR arguments = {
            table_of(stage, LAUNCH, 1).deviceAddress,
            GROUP_STRIDE,
            table_of(stage, MISS, 1).deviceAddress,
            size,
            GROUP_STRIDE,
            table_of(stage, TRIANGLE_GROUP, 2).deviceAddress,
            size,
            GROUP_STRIDE,
            table_of(stage, CALLABLE, 1).deviceAddress,
            size,
            GROUP_STRIDE,
            side,
            turn ? side : side / 2,
            1};
        GPU_COMMAND(&stage->gpu, vkCmdTraceRaysIndirect2KHR)
        (commands, put_arguments(stage, turn, &arguments, sizeof arguments));
        wait_for_all(commands);
    }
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
    .rayTracingPipelineTraceRaysIndirect = VK_TRUE,
    .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_TRACING_PIPELINE_FEATURES_KHR,
    .pNext = &with_structures,
};
static VkPhysicalDeviceRayTracingMaintenance1FeaturesKHR with_tables_in_memory = {
    VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_TRACING_MAINTENANCE_1_FEATURES_KHR, &with_pipelines,
    VK_TRUE, VK_TRUE};

#define STRUCTURES_AND(...)                                                                   \
    (const char *const[]) {                                                                   \
        "VK_KHR_acceleration_structure", "VK_KHR_deferred_host_operations", __VA_ARGS__, NULL \
    }

const Scene ray_scenes[] = {
    {.name = "rays",
     .options = {.device_extensions = STRUCTURES_AND("VK_KHR_ray_tracing_pipeline"),
                 .features = &with_pipelines},
     .prepare = prepare_rays,
     .record = trace},
    {.name = "linked-rays",
     .options = {.device_extensions =
                     STRUCTURES_AND("VK_KHR_ray_tracing_pipeline", "VK_KHR_pipeline_library"),
                 .features = &with_pipelines},
     .prepare = prepare_linked,
     .record = trace_linked},
    {.name = "rays-from-memory",
     .options = {.device_extensions = STRUCTURES_AND("VK_KHR_ray_tracing_pipeline",
                                                     "VK_KHR_ray_tracing_maintenance1"),
                 .features = &with_tables_in_memory},
     .prepare = prepare_rays,
     .record = trace_from_memory},
    {.name = "queries",
     .options = {.device_extensions = STRUCTURES_AND("VK_KHR_ray_query"),
                 .features = &with_queries},
     .prepare = prepare_queries,
     .record = dispatch_square},
    {0},
};
