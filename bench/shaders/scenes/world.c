#include "scene.h"

#include <string.h>

// Each structure has a part of the room for its input, one for itself and one for scratch. Parts
// suit any driver's alignment.
enum {
    PART_SIZE = 256 << 10,
    PARTS_EACH = 3
};

static VkDeviceSize next_input(const Stage *stage) {
    return WORLD_START + (VkDeviceSize)stage->structure_count * PARTS_EACH * PART_SIZE;
}

static VkDeviceOrHostAddressConstKHR put_input(const Stage *stage, const void *input, size_t size) {
    memcpy((char *)stage->room.mapped + next_input(stage), input, size);
    return (VkDeviceOrHostAddressConstKHR){buffer_address(&stage->gpu, &stage->room) +
                                           next_input(stage)};
}

static VkDeviceAddress build(Stage *stage, VkCommandBuffer commands,
                             VkAccelerationStructureGeometryKHR geometry, uint32_t count) {
    const Gpu *gpu = &stage->gpu;
    bool is_top = geometry.geometryType == VK_GEOMETRY_TYPE_INSTANCES_KHR;
    VkAccelerationStructureCreateInfoKHR place = {
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_CREATE_INFO_KHR,
        .buffer = stage->room.handle,
        .offset = next_input(stage) + PART_SIZE,
        .size = PART_SIZE,
        .type = is_top ? VK_ACCELERATION_STRUCTURE_TYPE_TOP_LEVEL_KHR
                       : VK_ACCELERATION_STRUCTURE_TYPE_BOTTOM_LEVEL_KHR,
    };
    VkAccelerationStructureKHR *made = &stage->structures[stage->structure_count++];
    CHECK(GPU_COMMAND(gpu, vkCreateAccelerationStructureKHR)(gpu->device, &place, NULL, made));

    VkDeviceAddress scratch = buffer_address(gpu, &stage->room) + place.offset + PART_SIZE;
    geometry.sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_KHR;
    VkAccelerationStructureBuildGeometryInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_BUILD_GEOMETRY_INFO_KHR,
        .type = place.type,
        .dstAccelerationStructure = *made,
        .geometryCount = 1,
        .pGeometries = &geometry,
        .scratchData.deviceAddress = (scratch + 255) / 256 * 256,
    };
    const VkAccelerationStructureBuildRangeInfoKHR *range =
        &(VkAccelerationStructureBuildRangeInfoKHR){.primitiveCount = count};
    GPU_COMMAND(gpu, vkCmdBuildAccelerationStructuresKHR)(commands, 1, &info, &range);
    wait_for_all(commands);

    VkAccelerationStructureDeviceAddressInfoKHR which = {
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_DEVICE_ADDRESS_INFO_KHR,
        .accelerationStructure = *made};
    return GPU_COMMAND(gpu, vkGetAccelerationStructureDeviceAddressKHR)(gpu->device, &which);
}

static VkDeviceAddress build_triangle(Stage *stage, VkCommandBuffer commands) {
    static const float corners[3][3] = {{0.5F, -2, 0}, {0.5F, 3, 0}, {-4, 0.5F, 0}};
    VkAccelerationStructureGeometryKHR geometry = {
        .geometryType = VK_GEOMETRY_TYPE_TRIANGLES_KHR,
        .geometry.triangles =
            {
                .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_TRIANGLES_DATA_KHR,
                .vertexFormat = VK_FORMAT_R32G32B32_SFLOAT,
                .vertexData = put_input(stage, corners, sizeof corners),
                .vertexStride = sizeof corners[0],
                .maxVertex = 2,
                .indexType = VK_INDEX_TYPE_NONE_KHR,
            },
        .flags = VK_GEOMETRY_NO_DUPLICATE_ANY_HIT_INVOCATION_BIT_KHR,
    };
    return build(stage, commands, geometry, 1);
}

static VkDeviceAddress build_box(Stage *stage, VkCommandBuffer commands) {
    static const VkAabbPositionsKHR box = {0.75F, -1, -0.5F, 2, 2, 0};
    VkAccelerationStructureGeometryKHR geometry = {
        .geometryType = VK_GEOMETRY_TYPE_AABBS_KHR,
        .geometry.aabbs = {VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_AABBS_DATA_KHR, NULL,
                           put_input(stage, &box, sizeof box), sizeof box},
        .flags = VK_GEOMETRY_OPAQUE_BIT_KHR,
    };
    return build(stage, commands, geometry, 1);
}

static VkAccelerationStructureInstanceKHR instance_of(VkDeviceAddress shape, uint32_t hit_group) {
    return (VkAccelerationStructureInstanceKHR){
        .transform = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}},
        .mask = 0xFF,
        .instanceShaderBindingTableRecordOffset = hit_group,
        .accelerationStructureReference = shape,
    };
}

void build_world(Stage *stage) {
    const Gpu *gpu = &stage->gpu;
    VkCommandBuffer commands = gpu_new_commands(gpu, VK_COMMAND_BUFFER_LEVEL_PRIMARY);
    gpu_begin(commands, VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT);

    VkAccelerationStructureInstanceKHR instances[2];
    instances[0] = instance_of(build_triangle(stage, commands), 0);
    instances[1] = instance_of(build_box(stage, commands), 1);
    VkAccelerationStructureGeometryKHR both = {
        .geometryType = VK_GEOMETRY_TYPE_INSTANCES_KHR,
        .geometry.instances =
            {.sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_INSTANCES_DATA_KHR,
             .data = put_input(stage, instances, sizeof instances)},
    };
    stage->work.world = build(stage, commands, both, 2);

    CHECK(vkEndCommandBuffer(commands));
    gpu_run(gpu, commands);
}
