// VK_KHR_performance_query, with counters that follow from how long the work takes, and the rules
// of its use that the specification gives.
#include "mock.h"

#include <stdio.h>

enum {
    WHOLE_BUFFER,
    BUSY_TIME,
    HIT_RATIO,
    RAYS,
    BYTES_READ,
    BYTES_WRITTEN, // needs a pass of its own beside BYTES_READ
    COUNTER_COUNT
};

#define COUNTER(name, unit, scope, storage)                \
    {                                                      \
        name, VK_PERFORMANCE_COUNTER_UNIT_##unit##_KHR,    \
            VK_PERFORMANCE_COUNTER_SCOPE_##scope##_KHR,    \
            VK_PERFORMANCE_COUNTER_STORAGE_##storage##_KHR \
    }

static const struct {
    const char *name;
    VkPerformanceCounterUnitKHR unit;
    VkPerformanceCounterScopeKHR scope;
    VkPerformanceCounterStorageKHR storage;
} counters[COUNTER_COUNT] = {
    COUNTER("Whole buffer", GENERIC, COMMAND_BUFFER, UINT64),
    COUNTER("Busy time", NANOSECONDS, COMMAND, UINT64),
    COUNTER("L2 cache hit ratio", BYTES, RENDER_PASS, FLOAT64),
    COUNTER("Rays traced", GENERIC, COMMAND, UINT32),
    COUNTER("VRAM read size", BYTES, COMMAND, INT64),
    COUNTER("VRAM write size", BYTES, COMMAND, FLOAT32),
};

bool performance_is_enabled;
static int locks_held;

static VkPerformanceCounterResultKHR result_of(uint32_t counter, int64_t duration_ns) {
    VkPerformanceCounterResultKHR result = {.uint64 = UINT64_MAX};
    if (counter == HIT_RATIO) {
        result.float64 = 75;
    } else if (counter == RAYS) {
        result.uint32 = (uint32_t)(duration_ns / 1000);
    } else if (counter == BYTES_WRITTEN) {
        result.float32 = (float)duration_ns / 2;
    } else {
        result.int64 = counter == BYTES_READ ? 2 * duration_ns : duration_ns;
    }
    return result;
}

// Only the graphics family has counters.
static VkResult enumerate(UNUSED Object *physical, uint32_t family, uint32_t *count,
                          VkPerformanceCounterKHR *kinds,
                          VkPerformanceCounterDescriptionKHR *descriptions) {
    *count = family == 0 ? COUNTER_COUNT : 0;
    for (uint32_t index = 0; kinds && index < *count; index++) {
        kinds[index].unit = counters[index].unit;
        kinds[index].scope = counters[index].scope;
        kinds[index].storage = counters[index].storage;
    }
    for (uint32_t index = 0; descriptions && index < *count; index++) {
        snprintf(descriptions[index].name, VK_MAX_DESCRIPTION_SIZE, "%s", counters[index].name);
    }
    return VK_SUCCESS;
}

static void count_passes(UNUSED Object *physical, const VkQueryPoolPerformanceCreateInfoKHR *info,
                         uint32_t *passes) {
    uint32_t rivals = 0;
    for (uint32_t index = 0; index < info->counterIndexCount; index++) {
        rivals += info->pCounterIndices[index] >= BYTES_READ;
    }
    *passes = rivals > 1 ? 2 : 1;
}

void performance_pool_made(Object *pool, const VkQueryPoolPerformanceCreateInfoKHR *info) {
    uint32_t passes;
    count_passes(NULL, info, &passes);
    if (!performance_is_enabled || passes > 1 || info->queueFamilyIndex != 0) {
        violation("a performance query pool that cannot be used");
    }
    array_append(&pool->counters, info->pCounterIndices, info->counterIndexCount);
}

static VkResult acquire_lock(void) {
    bool is_free = setting("MOCK_PERFORMANCE", 0) == 1;
    locks_held += is_free;
    return is_free ? VK_SUCCESS : VK_TIMEOUT;
}

static void release_lock(void) {
    puts("mock host unlock");
    if (locks_held-- == 0) {
        violation("a release of the profiling lock that was not held");
    }
}

static void run_begin(const Command *command) {
    Query *query = (Query *)command->pool->bytes + command->first;
    if (query->state != QUERY_RESET || !locks_held || running_family != 0) {
        violation("a performance query that was not reset, or without its lock or family");
    }
    *query = (Query){QUERY_USED_UP, (uint64_t)gpu_time_ns};
}

static void run_end(const Command *command) {
    Query *query = (Query *)command->pool->bytes + command->first;
    *query = (Query){QUERY_WRITTEN, (uint64_t)gpu_time_ns - query->ticks};
}

static void begin_query(Object *buffer, Object *pool, uint32_t query) {
    bool misplaced = buffer->is_counting || buffer->in_pass;
    array_each (counter, &pool->counters) {
        misplaced |= *counter == WHOLE_BUFFER;
    }
    array_each (command, &buffer->commands) {
        misplaced |= command->run == run_begin && command->pool != pool;
    }
    if (misplaced) {
        violation("a performance query where none may begin");
    }

    buffer->is_counting = true;
    array_add(&buffer->commands, (Command){"count", run_begin, .pool = pool, .first = query});
}

static void end_query(Object *buffer, Object *pool, uint32_t query) {
    if (!buffer->is_counting || buffer->in_pass) {
        violation("a performance query where none may end");
    }
    buffer->is_counting = false;
    array_add(&buffer->commands, (Command){"counted", run_end, .pool = pool, .first = query});
}

void performance_results(const Object *pool, uint32_t first, uint32_t count, char *output,
                         VkDeviceSize stride, VkQueryResultFlags flags) {
    for (uint32_t index = 0; index < count; index++, output += stride) {
        const Query *query = (const Query *)pool->bytes + first + index;
        if (query->state != QUERY_WRITTEN || (flags & ~VK_QUERY_RESULT_WAIT_BIT)) {
            violation("a read of a performance query that is not there, or with flags");
        }
        for (size_t place = 0; place < pool->counters.count; place++) {
            ((VkPerformanceCounterResultKHR *)output)[place] =
                result_of(pool->counters.items[place], (int64_t)query->ticks);
        }
    }
}

const EntryPoint performance_entries[] = {
    ENTRY(EnumeratePhysicalDeviceQueueFamilyPerformanceQueryCountersKHR, enumerate),
    ENTRY(GetPhysicalDeviceQueueFamilyPerformanceQueryPassesKHR, count_passes),
    ENTRY(AcquireProfilingLockKHR, acquire_lock),
    ENTRY(ReleaseProfilingLockKHR, release_lock),
    ENTRY(CmdBeginQuery, begin_query),
    ENTRY(CmdEndQuery, end_query),
    {0},
};
