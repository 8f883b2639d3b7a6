// Traces rays with a twin in profiled frames. The program's own pipeline is bound again after each
// trace, so that any other way to launch rays finds the pipeline that its tables name.
#include "probe/core/facts.h"
#include "probe/core/stream.h"
#include "probe/vulkan/action.h"
#include "probe/vulkan/capture/bind.h"
#include "probe/vulkan/hooks.h"
#include "probe/vulkan/own_commands.h"
#include "probe/vulkan/pipeline.h"
#include "probe/vulkan/stamp.h"

enum {
    TABLES = 4, // ray generation, miss, hit, callable
    TRANSLATING_LANES = 256,
    LARGEST_TABLE = 256 << 20,
    ROOM_FOR_UNSEEN_TABLES = 4 << 20 // where only the GPU knows their size
};

typedef VkStridedDeviceAddressRegionKHR Table;
typedef VkTraceRaysIndirectCommand2KHR Trace;

// How a room begins: with the record of translate.rgen. The copies follow.
typedef struct {
    alignas(TABLE_ALIGNMENT) char handle[GROUP_HANDLE_SIZE];
    VkDeviceAddress asked;
    VkDeviceAddress by_twin;
    VkDeviceAddress by_original;
    VkDeviceAddress pairs;
    VkDeviceAddress room;
    uint32_t room_size;
    uint32_t pair_count;

    struct {
        Trace asked; // unless the program has it in memory
        Trace by_twin;
        Trace by_original;
    } traces;
} Order;

static void bind_rays(const CommandBuffer *buffer, VkPipeline pipeline) {
    buffer->next->CmdBindPipeline(buffer->handle, VK_PIPELINE_BIND_POINT_RAY_TRACING_KHR, pipeline);
}

static VkDeviceSize aligned(VkDeviceSize size) {
    return (size + TABLE_ALIGNMENT - 1) / TABLE_ALIGNMENT * TABLE_ALIGNMENT;
}

// Writes an order for copies of that size, and gives its address. NULL if the twin cannot run.
static Order *write_order(CommandBuffer *buffer, VkDeviceSize size, VkDeviceAddress *address) {
    Device *device = buffer->device;
    Pipeline *pipeline = buffer->rays.profiled;
    GroupPairs *pairs = &pipeline->twins.groups;
    VkPipeline twin = (VkPipeline)pipeline->twins.forms[TWIN_FOR_PROFILE].usual;
    const Room *room =
        translator_prepare(device, pairs, buffer->rays.original, twin)
            ? room_borrow_into(&buffer->recording->tables, device, FOR_BINDING_TABLES,
                               TABLE_ALIGNMENT + sizeof(Order) + size)
            : NULL;
    if (!room) {
        publish_notice(NOTICE_MISSING, "Profiles leave out some traces of rays: their shader "
                                       "binding tables could not be copied.");
        return NULL;
    }

    *address = aligned(room->address);
    Order order = {
        .asked = *address + offsetof(Order, traces.asked),
        .by_twin = *address + offsetof(Order, traces.by_twin),
        .by_original = *address + offsetof(Order, traces.by_original),
        .pairs = pairs->buffer.address,
        .room = *address + sizeof order,
        .room_size = (uint32_t)size,
        .pair_count = pairs->count,
    };
    memcpy(order.handle, device->translator.handle, sizeof order.handle);
    return memcpy((char *)room->mapped + (*address - room->address), &order, sizeof order);
}

// Carries the order out, and leaves the twin bound.
static void translate(CommandBuffer *buffer, VkDeviceAddress order) {
    VkDeviceSize record_size = aligned(offsetof(Order, traces));
    const Table none = {0};
    stamp_open(buffer);

    full_barrier(buffer->device, buffer->handle);
    bind_rays(buffer, buffer->device->translator.pipeline);
    buffer->next->CmdTraceRaysKHR(buffer->handle, &(Table){order, record_size, record_size}, &none,
                                  &none, &none, TRANSLATING_LANES, TABLES, 1);
    full_barrier(buffer->device, buffer->handle);
    stamp_expire(buffer);

    bind_rays(buffer, (VkPipeline)buffer->rays.profiled->twins.forms[TWIN_FOR_PROFILE].usual);
    capture_use_gauges(buffer, buffer->rays.profiled);
}

static void bind_original(const CommandBuffer *buffer) {
    bind_rays(buffer, buffer->rays.original);
    if (buffer->rays.profiled->twins.has_dynamic_stack) {
        buffer->next->CmdSetRayTracingPipelineStackSizeKHR(buffer->handle, buffer->rays.stack_size);
    }
}

static Trace trace_of(const Table *tables) {
    return (Trace){
        .raygenShaderRecordAddress = tables[0].deviceAddress,
        .raygenShaderRecordSize = tables[0].size,
        .missShaderBindingTableAddress = tables[1].deviceAddress,
        .missShaderBindingTableSize = tables[1].size,
        .missShaderBindingTableStride = tables[1].stride,
        .hitShaderBindingTableAddress = tables[2].deviceAddress,
        .hitShaderBindingTableSize = tables[2].size,
        .hitShaderBindingTableStride = tables[2].stride,
        .callableShaderBindingTableAddress = tables[3].deviceAddress,
        .callableShaderBindingTableSize = tables[3].size,
        .callableShaderBindingTableStride = tables[3].stride,
    };
}

static VkDeviceSize room_for(const Table *table) {
    return table->deviceAddress ? aligned(table->size) : 0;
}

// Binds the twin, and points the tables at its copies. False if the original is to run.
static bool switch_to_twin(CommandBuffer *buffer, Table *tables) {
    VkDeviceSize size = 0;
    bool fits = buffer->rays.profiled;
    for (const Table *table = tables; table < tables + TABLES; table++) {
        fits = fits && (!table->deviceAddress || table->size <= LARGEST_TABLE);
        size += room_for(table);
    }

    VkDeviceAddress address;
    Order *order = fits ? write_order(buffer, size, &address) : NULL;
    if (!order) {
        return false;
    }
    order->traces.asked = trace_of(tables);
    translate(buffer, address);

    VkDeviceAddress copy = address + sizeof *order;
    for (Table *table = tables; table < tables + TABLES; table++) {
        table->deviceAddress = room_for(table) ? copy : 0;
        copy += room_for(table);
    }
    return true;
}

static VKAPI_ATTR void VKAPI_CALL trace(VkCommandBuffer handle, const Table *launch,
                                        const Table *miss, const Table *hit, const Table *callable,
                                        uint32_t width, uint32_t height, uint32_t depth) {
    CommandBuffer *buffer = command_buffer_of(handle);
    Table tables[] = {*launch, *miss, *hit, *callable};
    bool is_twin = switch_to_twin(buffer, tables);

    action_begin(buffer, EVENT_TRACE_RAYS, "vkCmdTraceRaysKHR");
    action_measure(buffer, (uint64_t)width * height * depth, 0);
    buffer->next->CmdTraceRaysKHR(handle, &tables[0], &tables[1], &tables[2], &tables[3], width,
                                  height, depth);
    action_end(buffer);
    if (is_twin) {
        bind_original(buffer);
    }
}

static VKAPI_ATTR void VKAPI_CALL trace_indirect(VkCommandBuffer handle, const Table *launch,
                                                 const Table *miss, const Table *hit,
                                                 const Table *callable, VkDeviceAddress grid) {
    CommandBuffer *buffer = command_buffer_of(handle);
    Table tables[] = {*launch, *miss, *hit, *callable};
    bool is_twin = switch_to_twin(buffer, tables);

    action_begin(buffer, EVENT_TRACE_RAYS, "vkCmdTraceRaysIndirectKHR");
    buffer->next->CmdTraceRaysIndirectKHR(handle, &tables[0], &tables[1], &tables[2], &tables[3],
                                          grid);
    action_end(buffer);
    if (is_twin) {
        bind_original(buffer);
    }
}

// An H100 with driver 580 stalled for minutes in a test of what follows, for an unknown reason.
static bool may_launch_both(const Device *device) {
    if (device->abilities.unit_vendor == UNITS_OF_NVIDIA) {
        publish_notice(NOTICE_MISSING, "On NVIDIA, profiles leave out the rays of "
                                       "vkCmdTraceRaysIndirect2KHR.");
        return false;
    }
    return true;
}

// Both pipelines are launched, and the GPU gives one of them no rays.
static VKAPI_ATTR void VKAPI_CALL trace_from_memory(VkCommandBuffer handle, VkDeviceAddress asked) {
    CommandBuffer *buffer = command_buffer_of(handle);
    VkDeviceAddress address;
    VkDeviceSize size = ROOM_FOR_UNSEEN_TABLES - TABLE_ALIGNMENT - sizeof(Order);
    bool is_profiled = buffer->rays.profiled && may_launch_both(buffer->device);
    Order *order = is_profiled ? write_order(buffer, size, &address) : NULL;
    if (order) {
        order->asked = asked;
        translate(buffer, address);
    }

    action_begin(buffer, EVENT_TRACE_RAYS, "vkCmdTraceRaysIndirect2KHR");
    if (order) {
        buffer->next->CmdTraceRaysIndirect2KHR(handle, address + offsetof(Order, traces.by_twin));
        bind_original(buffer);
        asked = address + offsetof(Order, traces.by_original);
    }
    buffer->next->CmdTraceRaysIndirect2KHR(handle, asked);
    action_end(buffer);
}

static bool may_profile(const Control *control) {
    return control->capture.allowed & CAPTURE_SHADERS;
}

const Hook ray_hooks[] = {
    HOOK_IF(CmdTraceRaysKHR, trace, may_profile),
    HOOK_IF(CmdTraceRaysIndirectKHR, trace_indirect, may_profile),
    HOOK_IF(CmdTraceRaysIndirect2KHR, trace_from_memory, may_profile),
    {0},
};
