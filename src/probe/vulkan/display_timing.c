#include "probe/vulkan/display_timing.h"

#include "probe/core/stream.h"
#include "probe/vulkan/chain.h"
#include "probe/vulkan/hooks.h"
#include "probe/vulkan/swapchain.h"

#define TIMES_TYPE VK_STRUCTURE_TYPE_PRESENT_TIMES_INFO_GOOGLE

static void number_presents(Device *device, Arena *arena, VkPresentInfoKHR *info) {
    VkPresentTimeGOOGLE *times = arena_try_allocate(arena, info->swapchainCount * sizeof *times);
    VkPresentTimesInfoGOOGLE *added = times ? chain_add(arena, info, TIMES_TYPE) : NULL;
    if (!added) {
        return;
    }

    added->swapchainCount = info->swapchainCount;
    added->pTimes = times;
    for (uint32_t index = 0; index < info->swapchainCount; index++) {
        const Swapchain *swapchain = swapchain_of(device, info->pSwapchains[index]);
        times[index] = (VkPresentTimeGOOGLE){swapchain ? swapchain->history.count + 1 : 0, 0};
    }
}

void display_timing_note(Device *device, Arena *arena, VkPresentInfoKHR *info) {
    if (device->abilities.own_display_timing && !chain_find(info, TIMES_TYPE)) {
        number_presents(device, arena, info);
    }

    const VkPresentTimesInfoGOOGLE *times = chain_find(info, TIMES_TYPE);
    for (uint32_t index = 0; times && times->pTimes && index < info->swapchainCount; index++) {
        Swapchain *swapchain = swapchain_of(device, info->pSwapchains[index]);
        if (swapchain) {
            PresentHistory *history = &swapchain->history;
            uint32_t slot = history->count++ % REMEMBERED_PRESENTS;
            history->presents[slot].present_id = times->pTimes[index].presentID;
            history->presents[slot].frame = frame_id();
        }
    }
}

static Id frame_of_present(const PresentHistory *history, uint32_t present_id) {
    for (uint32_t age = 1; age <= REMEMBERED_PRESENTS && age <= history->count; age++) {
        uint32_t slot = (history->count - age) % REMEMBERED_PRESENTS;
        if (history->presents[slot].present_id == present_id) {
            return history->presents[slot].frame;
        }
    }
    return 0;
}

// The extension's times are on CLOCK_MONOTONIC, as ours are. An image never shown has none.
static void publish_timings(Device *device, VkSwapchainKHR handle,
                            const VkPastPresentationTimingGOOGLE *timings, uint32_t count) {
    const Swapchain *swapchain = swapchain_of(device, handle);
    VkRefreshCycleDurationGOOGLE cycle = {0};
    if (!swapchain || !count ||
        device->next.GetRefreshCycleDurationGOOGLE(device->handle, handle, &cycle) != VK_SUCCESS) {
        return;
    }

    for (const VkPastPresentationTimingGOOGLE *timing = timings; count--; timing++) {
        if (timing->actualPresentTime) {
            publish(&(PresentationRow){
                .surface = swapchain->surface->id,
                .frame = frame_of_present(&swapchain->history, timing->presentID),
                .time_ns = (int64_t)timing->actualPresentTime,
                .refresh_ns = (int64_t)cycle.refreshDuration,
            });
        }
    }
}

static VKAPI_ATTR VkResult VKAPI_CALL get_past_timings(VkDevice handle, VkSwapchainKHR swapchain,
                                                       uint32_t *count,
                                                       VkPastPresentationTimingGOOGLE *timings) {
    Device *device = device_of(handle);
    VkResult result =
        device->next.GetPastPresentationTimingGOOGLE(handle, swapchain, count, timings);
    if (result >= VK_SUCCESS && timings) {
        publish_timings(device, swapchain, timings, *count);
    }
    return result;
}

void display_timing_collect(Device *device, VkSwapchainKHR handle) {
    if (device->abilities.own_display_timing && swapchain_of(device, handle)) {
        VkPastPresentationTimingGOOGLE timings[REMEMBERED_PRESENTS];
        get_past_timings(device->handle, handle, &(uint32_t){REMEMBERED_PRESENTS}, timings);
    }
}

const Hook display_timing_hooks[] = {
    HOOK(GetPastPresentationTimingGOOGLE, get_past_timings),
    {0},
};
