// A display that shows present N at its refresh N, but one refresh later from the fourth present
// on, and tells of each only once.
#include "base/clock.h"
#include "mock.h"

static int64_t first_refresh_ns;
static uint32_t presents;
static VkPastPresentationTimingGOOGLE untold[64];
static uint32_t untold_count;

static int64_t period_ns(void) {
    return (int64_t)setting("MOCK_REFRESH_NS", 0);
}

void display_present(const VkPresentInfoKHR *info) {
    const VkPresentTimesInfoGOOGLE *times = info->pNext;
    if (!times || times->sType != VK_STRUCTURE_TYPE_PRESENT_TIMES_INFO_GOOGLE) {
        return;
    }
    if (!period_ns() || times->pTimes->desiredPresentTime) {
        violation("a present time that the program did not ask for");
    }

    first_refresh_ns = presents ? first_refresh_ns : clock_now();
    int64_t refresh = presents + (presents >= 3);
    presents++;
    untold[untold_count++] = (VkPastPresentationTimingGOOGLE){
        .presentID = times->pTimes->presentID,
        .actualPresentTime = (uint64_t)(first_refresh_ns + refresh * period_ns()),
    };
}

static VkResult past_timings(UNUSED Object *device, UNUSED Object *swapchain, uint32_t *count,
                             VkPastPresentationTimingGOOGLE *timings) {
    *count = untold_count;
    if (timings) {
        memcpy(timings, untold, untold_count * sizeof *untold);
        untold_count = 0;
    }
    return VK_SUCCESS;
}

static VkResult refresh_cycle(UNUSED Object *device, UNUSED Object *swapchain,
                              VkRefreshCycleDurationGOOGLE *cycle) {
    cycle->refreshDuration = (uint64_t)period_ns();
    return VK_SUCCESS;
}

const EntryPoint display_entries[] = {
    ENTRY(GetPastPresentationTimingGOOGLE, past_timings),
    ENTRY(GetRefreshCycleDurationGOOGLE, refresh_cycle),
    {0},
};
