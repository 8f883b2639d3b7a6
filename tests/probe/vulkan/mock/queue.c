// Recording commands and running them. One thread at a time may submit.
#include "base/clock.h"
#include "mock.h"

#include <stdio.h>

int64_t gpu_time_ns;
uint32_t running_family;
static _Atomic bool lost;

static Query *queries_of(const Command *command) {
    return (Query *)command->pool->bytes + command->first;
}

static void run_reset(const Command *command) {
    for (uint32_t index = 0; index < command->count; index++) {
        queries_of(command)[index].state = QUERY_RESET;
    }
}

static void run_timestamp(const Command *command) {
    for (uint32_t view = 0; view < command->count; view++) {
        if (queries_of(command)[view].state != QUERY_RESET) {
            violation("a timestamp into a query that was not reset");
        }
        queries_of(command)[view].state = QUERY_USED_UP;
    }
    *queries_of(command) = (Query){QUERY_WRITTEN, ticks_at(gpu_time_ns)};
}

static void run_read(const Command *command) {
    for (uint32_t index = 0; index < command->count; index++) {
        if (queries_of(command)[index].state != QUERY_WRITTEN) {
            violation("a read of a query that will never be available");
        }
        command->results[index] = queries_of(command)[index].ticks;
    }
}

static void run_dispatch(UNUSED const Command *command) {
    static int dispatches;
    lost = lost || ++dispatches == setting("MOCK_LOSE_AT", 0);
}

static void run_all(const Object *buffer) {
    array_each (command, &buffer->commands) {
        printf("mock %u %s\n", running_family, command->name);
        gpu_time_ns += command->cost_ns;
        if (command->run) {
            command->run(command);
        }
    }
}

static void run_secondary(const Command *command) {
    run_all(command->pool);
}

static VkResult status(void) {
    return lost ? VK_ERROR_DEVICE_LOST : VK_SUCCESS;
}

// A loss shows only in later calls, as on hardware.
static VkResult submit(const Object *queue, uint32_t count, const VkSubmitInfo *infos,
                       Object *fence) {
    VkResult result = status();
    running_family = queue->family;
    gpu_time_ns = clock_now();

    for (const VkSubmitInfo *info = infos; !result && info && info < infos + count; info++) {
        for (uint32_t index = 0; index < info->commandBufferCount; index++) {
            run_all(OBJECT(info->pCommandBuffers[index]));
        }
    }
    while (clock_now() <= gpu_time_ns) {
        clock_sleep(20 * MICROSECOND);
    }

    if (fence && !lost) {
        fence->signalled = true;
    }
    return result;
}

static VkResult fence_status(UNUSED Object *device, const Object *fence) {
    return fence->signalled ? VK_SUCCESS : lost ? VK_ERROR_DEVICE_LOST : VK_NOT_READY;
}

static VkResult reset_fences(UNUSED Object *device, uint32_t count, Object *const *fences) {
    for (uint32_t index = 0; index < count; index++) {
        fences[index]->signalled = false;
    }
    return VK_SUCCESS;
}

static VkResult acquire(UNUSED Object *device, UNUSED Object *swapchain, UNUSED uint64_t timeout,
                        UNUSED Object *semaphore, UNUSED Object *fence, uint32_t *index) {
    *index = 0;
    return status();
}

static VkResult present(const Object *queue, const VkPresentInfoKHR *info) {
    display_present(info);
    printf("mock %u present\n", queue->family);
    return status();
}

static void reset_on_host(UNUSED Object *device, Object *pool, uint32_t first, uint32_t count) {
    if (!host_reset_is_enabled) {
        violation("a host query reset without its feature");
    }
    run_reset(&(Command){.pool = pool, .first = first, .count = count});
}

static VkResult read_on_host(UNUSED Object *device, Object *pool, uint32_t first, uint32_t count,
                             UNUSED size_t size, void *results, VkDeviceSize stride,
                             VkQueryResultFlags flags) {
    if (pool->counters.count) {
        performance_results(pool, first, count, results, stride, flags);
    } else {
        run_read(&(Command){.pool = pool, .first = first, .count = count, .results = results});
    }
    return status();
}

static VkResult begin(Object *buffer, const VkCommandBufferBeginInfo *info) {
    bool continues = info->flags & VK_COMMAND_BUFFER_USAGE_RENDER_PASS_CONTINUE_BIT;
    const VkCommandBufferInheritanceRenderingInfo *rendering =
        continues ? info->pInheritanceInfo->pNext : NULL;
    buffer->view_mask = rendering ? rendering->viewMask : 0;
    buffer->commands.count = 0;
    buffer->in_pass = continues;
    return VK_SUCCESS;
}

#define RECORD(buffer, ...) array_add(&(buffer)->commands, (Command){.name = __VA_ARGS__})

static void reset(Object *buffer, Object *pool, uint32_t first, uint32_t count) {
    RECORD(buffer, "reset", run_reset, 0, pool, first, count, NULL);
}

static void timestamp(Object *buffer, UNUSED VkFlags stage, Object *pool, uint32_t query) {
    if (buffer->takes_only_secondaries) {
        violation("a timestamp in a subpass that takes only secondaries");
    }
    uint32_t views = buffer->view_mask ? (uint32_t)__builtin_popcount(buffer->view_mask) : 1;
    RECORD(buffer, "timestamp", run_timestamp, 0, pool, query, views, NULL);
}

static void copy_results(Object *buffer, Object *pool, uint32_t first, uint32_t count,
                         const Object *target, VkDeviceSize offset) {
    RECORD(buffer, "results", run_read, 0, pool, first, count,
           (uint64_t *)(target->bound + offset));
}

static void execute(Object *buffer, uint32_t count, Object *const *secondaries) {
    if (buffer->is_counting) {
        violation("a secondary inside a performance query");
    }
    for (uint32_t index = 0; index < count; index++) {
        RECORD(buffer, "execute", .run = run_secondary, .pool = secondaries[index]);
    }
}

static void begin_rendering(Object *buffer, const VkRenderingInfo *info) {
    if (buffer->is_counting &&
        (info->flags & (VK_RENDERING_SUSPENDING_BIT | VK_RENDERING_RESUMING_BIT))) {
        violation("a performance query around a part of a pass");
    }
    buffer->in_pass = true;
    buffer->view_mask = info->viewMask;
    buffer->takes_only_secondaries =
        info->flags & VK_RENDERING_CONTENTS_SECONDARY_COMMAND_BUFFERS_BIT;
    RECORD(buffer, info->flags & VK_RENDERING_RESUMING_BIT ? "resume" : "begin");
}

static void next_subpass(Object *buffer, VkSubpassContents contents) {
    buffer->takes_only_secondaries = contents == VK_SUBPASS_CONTENTS_SECONDARY_COMMAND_BUFFERS;
}

static void next_subpass2(Object *buffer, const VkSubpassBeginInfo *info) {
    next_subpass(buffer, info->contents);
}

static void end_pass(Object *buffer) {
    buffer->in_pass = false;
    buffer->view_mask = 0;
    buffer->takes_only_secondaries = false;
    RECORD(buffer, "end");
}

static void barrier(Object *buffer) {
    RECORD(buffer, "barrier");
}

static void draw(Object *buffer, UNUSED uint32_t vertices, UNUSED uint32_t instances,
                 UNUSED uint32_t first, uint32_t band) {
    RECORD(buffer, "draw", .cost_ns = (band + 1) * 100 * MICROSECOND);
}

static void dispatch(Object *buffer, uint32_t groups) {
    RECORD(buffer, "dispatch", .run = run_dispatch, .cost_ns = groups * 10 * MICROSECOND);
}

static void copy(Object *buffer, UNUSED Object *source, UNUSED Object *target,
                 UNUSED uint32_t count, const VkBufferCopy *region) {
    RECORD(buffer, "copy", .cost_ns = (int64_t)region->size * MICROSECOND);
}

const EntryPoint queue_entries[] = {
    ENTRY(QueueSubmit, submit),
    ENTRY(GetFenceStatus, fence_status),
    ENTRY(ResetFences, reset_fences),
    ENTRY(WaitForFences, status),
    ENTRY(QueueWaitIdle, status),
    ENTRY(DeviceWaitIdle, status),
    ENTRY(AcquireNextImageKHR, acquire),
    ENTRY(QueuePresentKHR, present),
    ENTRY(ResetQueryPool, reset_on_host),
    ENTRY(GetQueryPoolResults, read_on_host),
    ENTRY(BeginCommandBuffer, begin),
    ENTRY(CmdResetQueryPool, reset),
    ENTRY(CmdWriteTimestamp, timestamp),
    ENTRY(CmdCopyQueryPoolResults, copy_results),
    ENTRY(CmdExecuteCommands, execute),
    ENTRY(CmdBeginRendering, begin_rendering),
    ENTRY(CmdEndRendering, end_pass),
    ENTRY(CmdNextSubpass, next_subpass),
    ENTRY(CmdNextSubpass2, next_subpass2),
    ENTRY(CmdEndRenderPass, end_pass),
    ENTRY(CmdEndRenderPass2, end_pass),
    ENTRY(CmdPipelineBarrier, barrier),
    ENTRY(CmdDraw, draw),
    ENTRY(CmdDispatch, dispatch),
    ENTRY(CmdCopyBuffer, copy),
    {0},
};
