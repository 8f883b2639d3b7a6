// What a build of acceleration structures builds.
#include "base/memory.h"
#include "probe/core/intern.h"
#include "probe/vulkan/action.h"
#include "probe/vulkan/hooks.h"

typedef VkAccelerationStructureBuildGeometryInfoKHR Build;

static uint64_t intern_builds(uint32_t count, const Build *builds) {
    Text type = enum_text(vk_acceleration_structure_type_khr_names, builds->type);
    Text mode = enum_text(vk_build_acceleration_structure_mode_khr_names, builds->mode);
    for (const Build *build = builds; build < builds + count; build++) {
        type = build->type == builds->type ? type : intern_text("several");
        mode = build->mode == builds->mode ? mode : intern_text("several");
    }

    StatePair pairs[] = {{"structures", intern_number(count)}, {"type", type}, {"mode", mode}};
    return intern_pairs(pairs, COUNT_OF(pairs));
}

static VKAPI_ATTR void VKAPI_CALL
build_structures(VkCommandBuffer handle, uint32_t count, const Build *builds,
                 const VkAccelerationStructureBuildRangeInfoKHR *const *ranges) {
    CommandBuffer *buffer = command_buffer_of(handle);
    action_begin(buffer, EVENT_BUILD, "vkCmdBuildAccelerationStructuresKHR");

    for (uint32_t index = 0; buffer->action && index < count; index++) {
        for (uint32_t geometry = 0; geometry < builds[index].geometryCount; geometry++) {
            buffer->action->amount += ranges[index][geometry].primitiveCount;
        }
    }
    if (buffer->action && count) {
        buffer->action->state = intern_builds(count, builds);
    }

    buffer->next->CmdBuildAccelerationStructuresKHR(handle, count, builds, ranges);
    action_end(buffer);
}

const Hook build_hooks[] = {
    HOOK(CmdBuildAccelerationStructuresKHR, build_structures),
    {0},
};
