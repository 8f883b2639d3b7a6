#include "probe/vulkan/capture/statistics.h"

#include "probe/core/facts.h"
#include "probe/core/intern.h"
#include "probe/core/stream.h"

enum {
    POOL_QUERIES = 256
};

// In the order of their bits, which is the order of the results.
#define DRAW_STATISTICS(STATISTIC)                                         \
    STATISTIC(INPUT_ASSEMBLY_VERTICES, "input vertices")                   \
    STATISTIC(INPUT_ASSEMBLY_PRIMITIVES, "input primitives")               \
    STATISTIC(VERTEX_SHADER_INVOCATIONS, "vertex shader invocations")      \
    STATISTIC(CLIPPING_INVOCATIONS, "primitives before clipping")          \
    STATISTIC(CLIPPING_PRIMITIVES, "primitives after clipping")            \
    STATISTIC(FRAGMENT_SHADER_INVOCATIONS, "fragment shader invocations")  \
    STATISTIC(TESSELLATION_CONTROL_SHADER_PATCHES, "tessellation patches") \
    STATISTIC(TESSELLATION_EVALUATION_SHADER_INVOCATIONS, "tessellation evaluations")

#define AS_BIT(constant, name) | VK_QUERY_PIPELINE_STATISTIC_##constant##_BIT
#define AS_NAME(constant, name) name,

static bool add_pool(Recording *recording, VkQueryPipelineStatisticFlags statistics) {
    const Device *device = recording->device;
    VkQueryPoolCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
        .queryType = VK_QUERY_TYPE_PIPELINE_STATISTICS,
        .queryCount = POOL_QUERIES,
        .pipelineStatistics = statistics,
    };
    VkQueryPool pool;
    if (!array_try_reserve(&recording->statistics_pools, recording->statistics_pools.count + 1) ||
        device->next.CreateQueryPool(device->handle, &info, NULL, &pool) != VK_SUCCESS) {
        return false;
    }

    recording->statistics_pools.items[recording->statistics_pools.count++] = pool;
    return true;
}

// Draws and dispatches have a pool each, used in step. A queue without graphics may not count
// vertices (VUID-vkCmdBeginQuery-queryType-00804), and lavapipe 22.3 crashes if asked to count
// compute invocations with no compute pipeline bound.
static bool add_pools(Recording *recording) {
    bool added = add_pool(recording, 0 DRAW_STATISTICS(AS_BIT)) &&
                 add_pool(recording, VK_QUERY_PIPELINE_STATISTIC_COMPUTE_SHADER_INVOCATIONS_BIT);
    recording->statistics_pool_used = added ? 0 : POOL_QUERIES;
    return added;
}

// To begin a query, lavapipe 22.3 applies constants pushed for graphics stages to the graphics
// pipeline, of which a dispatch need have none. 26.2 does not.
static bool crashes_in_counting_dispatches(const Device *device) {
    return device->is_lavapipe && VK_API_VERSION_MINOR(device->properties.apiVersion) < 4;
}

// Two queries of one type cannot be active at once, and mesh draws forbid the vertex counters.
static bool may_count(const CommandBuffer *buffer) {
    const Entry *action = buffer->action;
    if (buffer->device->program_counts_statistics) {
        publish_notice(NOTICE_MISSING,
                       "The program takes pipeline statistics itself, so Strobo cannot.");
        return false;
    }
    if (action->kind == EVENT_DISPATCH && crashes_in_counting_dispatches(buffer->device)) {
        publish_notice(NOTICE_MISSING, "This driver gives no usable statistics for dispatches.");
        return false;
    }
    return buffer->may_stamp && buffer->views == 1 &&
           (action->kind == EVENT_DRAW || action->kind == EVENT_DISPATCH) &&
           (strncmp(action->command, "vkCmdDraw", 9) == 0 ||
            strncmp(action->command, "vkCmdDispatch", 13) == 0) &&
           !strstr(action->command, "Mesh");
}

void statistics_begin(CommandBuffer *buffer) {
    Recording *recording = buffer->recording;
    bool has_room =
        recording->statistics_pools.count && recording->statistics_pool_used < POOL_QUERIES;
    if (!may_count(buffer) ||
        !array_try_reserve(&recording->statistics, recording->statistics.count + 1) ||
        !(has_room || add_pools(recording))) {
        return;
    }

    const VkQueryPool *pools = array_last(&recording->statistics_pools) - 1;
    QueryRun query = {.pool = pools[buffer->action->kind == EVENT_DISPATCH],
                      .first = recording->statistics_pool_used++};
    recording->statistics.items[recording->statistics.count++] = query;
    buffer->action->has_statistics = true;
    buffer->next->CmdBeginQuery(buffer->handle, query.pool, query.first, 0);
}

void statistics_end(CommandBuffer *buffer) {
    const QueryRun *query = array_last(&buffer->recording->statistics);
    buffer->next->CmdEndQuery(buffer->handle, query->pool, query->first);
}

void statistics_inherit(Recording *primary, const Recording *secondary) {
    array_each (query, &secondary->statistics) {
        primary->lists_are_spoilt |= !array_try_add(&primary->statistics, *query);
    }
}

void statistics_reset(VkCommandBuffer commands, const Recording *recording) {
    array_each (query, &recording->statistics) {
        recording->device->next.CmdResetQueryPool(commands, query->pool, query->first, 1);
    }
}

void statistics_copy(VkCommandBuffer commands, const Recording *recording, const Room *readback) {
    const VkDeviceSize size = STATISTIC_COUNT * sizeof(uint64_t);
    VkDeviceSize offset = readback->offset;
    array_each (query, &recording->statistics) {
        recording->device->next.CmdCopyQueryPoolResults(
            commands, query->pool, query->first, 1, readback->buffer, offset, size,
            VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT);
        offset += size;
    }
}

// Unused tessellation is left out.
void statistics_publish(const EventRow *event, const uint64_t *values) {
    static const char *const draw_names[STATISTIC_COUNT + 1] = {DRAW_STATISTICS(AS_NAME)};
    static const char *const dispatch_names[] = {"compute shader invocations", NULL};
    const char *const *names = event->kind == EVENT_DISPATCH ? dispatch_names : draw_names;

    for (int index = 0; names[index]; index++) {
        if (values[index] || strncmp(names[index], "tessellation", 12) != 0) {
            publish(&(StatisticRow){.event = event->id,
                                    .frame = event->frame,
                                    .name = intern_text(names[index]),
                                    .value = (int64_t)values[index]});
        }
    }
}

void statistics_free(Recording *recording) {
    array_each (pool, &recording->statistics_pools) {
        recording->device->next.DestroyQueryPool(recording->device->handle, *pool, NULL);
    }
    array_free(&recording->statistics_pools);
    array_free(&recording->statistics);
}
