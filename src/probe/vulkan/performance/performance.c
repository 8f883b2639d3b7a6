#include "probe/vulkan/performance/performance.h"

#include "base/clock.h"
#include "base/range.h"
#include "probe/core/facts.h"
#include "probe/core/stream.h"
#include "probe/vulkan/collect.h"
#include "probe/vulkan/command_pool.h"
#include "probe/vulkan/performance/choice.h"
#include "probe/vulkan/stamp.h"

#define WAIT_FOR_LOCK (100 * MILLISECOND)

// A command buffer may use only one pool (VUID-vkCmdBeginQuery-queryPool-03226).
enum {
    QUERIES_IN_POOL = 256
};

struct CountedFamily {
    CounterChoice choice;
    pthread_mutex_t lock;
    Array(VkQueryPool) spare_pools;
};

static bool choose_for_families(Device *device, CountedFamily *families) {
    char picks[sizeof stream_control()->performance_picks] = "";
    memcpy(picks, stream_control()->performance_picks, sizeof picks - 1);

    bool any = false;
    for (uint32_t index = 0; index < MAX_FAMILIES; index++) {
        if (device->families[index].timing == TIMING_BY_COPY) {
            families[index].choice =
                choose_counters(device->instance, device->physical, index, picks);
            any |= families[index].choice.count > 0;
        }
    }
    if (!any) {
        publish_notice(NOTICE_MISSING,
                       "%s has no performance counter that matches and can be "
                       "taken around a pass. `strobo doctor` lists them.",
                       device->properties.deviceName);
    }
    return any;
}

static bool take_profiling_lock(const Device *device) {
    VkAcquireProfilingLockInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_ACQUIRE_PROFILING_LOCK_INFO_KHR,
        .timeout = WAIT_FOR_LOCK,
    };
    bool taken = device->next.AcquireProfilingLockKHR(device->handle, &info) == VK_SUCCESS;
    if (!taken) {
        publish_notice(NOTICE_MISSING,
                       "The performance counters of %s are another profiler's, or "
                       "need a privilege that `strobo doctor` names.",
                       device->properties.deviceName);
    }
    return taken;
}

void performance_start(Device *device) {
    CountedFamily *families = calloc(MAX_FAMILIES, sizeof *families);
    if (families && choose_for_families(device, families) && take_profiling_lock(device)) {
        device->counted_families = families;
    } else {
        free(families);
    }
}

void performance_stop(Device *device) {
    CountedFamily *families = device->counted_families;
    if (!families) {
        return;
    }

    for (CountedFamily *family = families; family < families + MAX_FAMILIES; family++) {
        array_each (pool, &family->spare_pools) {
            device->next.DestroyQueryPool(device->handle, *pool, NULL);
        }
        array_free(&family->spare_pools);
    }
    device->next.ReleaseProfilingLockKHR(device->handle);
    free(families);
}

// Null on failure.
static VkQueryPool take_pool(const Device *device, CountedFamily *family) {
    pthread_mutex_lock(&family->lock);
    VkQueryPool pool = family->spare_pools.count
                           ? family->spare_pools.items[--family->spare_pools.count]
                           : VK_NULL_HANDLE;
    pthread_mutex_unlock(&family->lock);

    VkQueryPoolPerformanceCreateInfoKHR counters = describe_choice(&family->choice);
    VkQueryPoolCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
        .pNext = &counters,
        .queryType = VK_QUERY_TYPE_PERFORMANCE_QUERY_KHR,
        .queryCount = QUERIES_IN_POOL,
    };
    bool has_pool =
        pool || device->next.CreateQueryPool(device->handle, &info, NULL, &pool) == VK_SUCCESS;
    return has_pool ? pool : VK_NULL_HANDLE;
}

void performance_release(Recording *recording) {
    PerformanceQueries *queries = &recording->performance;
    CountedFamily *family = queries->family;
    if (queries->pool) {
        pthread_mutex_lock(&family->lock);
        bool kept = array_try_add(&family->spare_pools, queries->pool);
        pthread_mutex_unlock(&family->lock);
        if (!kept) {
            recording->device->next.DestroyQueryPool(recording->device->handle, queries->pool,
                                                     NULL);
        }
    }
    array_free(&queries->stamps);
}

// Runs of one buffer that overlap would leave the host no moment to reset its queries, and a
// secondary's pool would be a second one in its primary.
static bool may_count(const CommandBuffer *buffer) {
    const Recording *recording = buffer->recording;
    if (!recording || !buffer->may_stamp || buffer->stamps_forbidden ||
        buffer->detail < DETAIL_PASSES || buffer->pool->family >= MAX_FAMILIES ||
        !buffer->device->counted_families[buffer->pool->family].choice.count) {
        return false;
    }

    bool may = !buffer->is_secondary && !recording->simultaneous &&
               recording->performance.stamps.count < QUERIES_IN_POOL;
    if (!may) {
        publish_notice(NOTICE_MISSING,
                       "Performance counters leave out secondary command buffers, those for "
                       "simultaneous use, and all but the first %d pieces of work in any one.",
                       QUERIES_IN_POOL);
    }
    return may;
}

void performance_begin(CommandBuffer *buffer) {
    if (!buffer->device->counted_families || !may_count(buffer)) {
        return;
    }

    PerformanceQueries *queries = &buffer->recording->performance;
    queries->family = &buffer->device->counted_families[buffer->pool->family];
    queries->pool = queries->pool ? queries->pool : take_pool(buffer->device, queries->family);
    uint32_t query = (uint32_t)queries->stamps.count;
    if (!queries->pool ||
        !array_try_add(&queries->stamps, (StampPair){stamp_here(buffer), NO_STAMP})) {
        count_loss(LOSS_NO_MEMORY, 1);
        return;
    }

    // Drivers wait for all earlier work at both ends of such a query.
    buffer->recording->disturbs = true;
    buffer->is_counting = true;
    buffer->next->CmdBeginQuery(buffer->handle, queries->pool, query, 0);
}

void performance_end(CommandBuffer *buffer) {
    PerformanceQueries *queries = &buffer->recording->performance;
    buffer->is_counting = false;
    buffer->next->CmdEndQuery(buffer->handle, queries->pool, (uint32_t)queries->stamps.count - 1);
    array_last(&queries->stamps)->end = stamp_here(buffer);
}

static size_t result_stride(const PerformanceQueries *queries) {
    return queries->family->choice.count * sizeof(VkPerformanceCounterResultKHR);
}

void performance_reset(Submission *submission, Execution *execution) {
    const Recording *recording = execution->recording;
    const PerformanceQueries *queries = &recording->performance;
    Device *device = recording->device;
    if (recording->in_flight > 1) {
        collect_host_results(device, recording);
    }

    device->next.ResetQueryPool(device->handle, queries->pool, 0, (uint32_t)queries->stamps.count);
    execution->unread_counts =
        arena_try_allocate(&submission->arena, queries->stamps.count * result_stride(queries));
}

void performance_read(Execution *execution) {
    const Device *device = execution->recording->device;
    const PerformanceQueries *queries = &execution->recording->performance;
    size_t stride = result_stride(queries);

    VkResult result = device->next.GetQueryPoolResults(
        device->handle, queries->pool, 0, (uint32_t)queries->stamps.count,
        queries->stamps.count * stride, execution->unread_counts, stride, 0);
    execution->counts = result == VK_SUCCESS ? execution->unread_counts : NULL;
    execution->unread_counts = NULL;
}

void performance_publish(const Execution *execution, size_t query, int64_t start_ns,
                         int64_t end_ns) {
    const CounterChoice *choice = &execution->recording->performance.family->choice;
    if (start_ns == MISSING || end_ns == MISSING) {
        return;
    }

    int64_t duration_ns = larger(end_ns - start_ns, 1);
    for (uint32_t index = 0; index < choice->count; index++) {
        const ChosenCounter *counter = &choice->counters[index];
        double value =
            chosen_counter_value(counter, execution->counts[query * choice->count + index]);
        publish(&(CounterRow){
            .process = OWN_PROCESS,
            .device = execution->recording->device->id,
            .name = counter->name,
            .unit = counter->unit,
            .time_ns = start_ns,
            .duration_ns = duration_ns,
            .value = counter->is_total ? value * SECOND / (double)duration_ns : value,
        });
    }
}
