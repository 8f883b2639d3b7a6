#include "probe/vulkan/performance/choice.h"

#include "base/arena.h"
#include "base/memory.h"
#include "probe/core/intern.h"

#include <stdio.h>

// The last is empty, which every name holds.
#define USUAL_PICKS "hit,ray,cache,L2,L3,L1,VRAM,busy,"

typedef struct {
    const Instance *instance;
    VkPhysicalDevice physical;
    uint32_t count;
    VkPerformanceCounterKHR *counters;
    VkPerformanceCounterDescriptionKHR *descriptions;
} Offer;

static const struct {
    const char *name;
    bool is_total;
} units[] = {
    [VK_PERFORMANCE_COUNTER_UNIT_GENERIC_KHR] = {"/s", true},
    [VK_PERFORMANCE_COUNTER_UNIT_PERCENTAGE_KHR] = {"%", false},
    [VK_PERFORMANCE_COUNTER_UNIT_NANOSECONDS_KHR] = {"ns/s", true},
    [VK_PERFORMANCE_COUNTER_UNIT_BYTES_KHR] = {"bytes/s", true},
    [VK_PERFORMANCE_COUNTER_UNIT_BYTES_PER_SECOND_KHR] = {"bytes/s", false},
    [VK_PERFORMANCE_COUNTER_UNIT_KELVIN_KHR] = {"K", false},
    [VK_PERFORMANCE_COUNTER_UNIT_WATTS_KHR] = {"W", false},
    [VK_PERFORMANCE_COUNTER_UNIT_VOLTS_KHR] = {"V", false},
    [VK_PERFORMANCE_COUNTER_UNIT_AMPS_KHR] = {"A", false},
    [VK_PERFORMANCE_COUNTER_UNIT_HERTZ_KHR] = {"Hz", false},
    [VK_PERFORMANCE_COUNTER_UNIT_CYCLES_KHR] = {"cycles/s", true},
};

static bool list_offer(Arena *arena, Offer *offer, uint32_t family) {
    PFN_vkEnumeratePhysicalDeviceQueueFamilyPerformanceQueryCountersKHR enumerate =
        offer->instance->next.EnumeratePhysicalDeviceQueueFamilyPerformanceQueryCountersKHR;
    if (!enumerate || enumerate(offer->physical, family, &offer->count, NULL, NULL) < VK_SUCCESS) {
        return false;
    }

    offer->counters = arena_try_allocate(arena, offer->count * sizeof *offer->counters);
    offer->descriptions = arena_try_allocate(arena, offer->count * sizeof *offer->descriptions);
    if (!offer->counters || !offer->descriptions) {
        return false;
    }
    for (uint32_t index = 0; index < offer->count; index++) {
        offer->counters[index].sType = VK_STRUCTURE_TYPE_PERFORMANCE_COUNTER_KHR;
        offer->descriptions[index].sType = VK_STRUCTURE_TYPE_PERFORMANCE_COUNTER_DESCRIPTION_KHR;
    }
    return enumerate(offer->physical, family, &offer->count, offer->counters,
                     offer->descriptions) >= VK_SUCCESS;
}

VkQueryPoolPerformanceCreateInfoKHR describe_choice(const CounterChoice *choice) {
    return (VkQueryPoolPerformanceCreateInfoKHR){
        .sType = VK_STRUCTURE_TYPE_QUERY_POOL_PERFORMANCE_CREATE_INFO_KHR,
        .queueFamilyIndex = choice->family,
        .counterIndexCount = choice->count,
        .pCounterIndices = choice->indices,
    };
}

// A second pass would mean running the program's work twice.
static bool fits_one_pass(const Offer *offer, const CounterChoice *choice) {
    VkQueryPoolPerformanceCreateInfoKHR info = describe_choice(choice);
    uint32_t passes = 0;
    offer->instance->next.GetPhysicalDeviceQueueFamilyPerformanceQueryPassesKHR(offer->physical,
                                                                                &info, &passes);
    return passes == 1;
}

static bool is_chosen(const CounterChoice *choice, uint32_t index) {
    for (uint32_t place = 0; place < choice->count; place++) {
        if (choice->indices[place] == index) {
            return true;
        }
    }
    return false;
}

// RADV declares its hit ratios, which are percentages, as bytes.
static ChosenCounter interpret(const VkPerformanceCounterKHR *counter, const char *name) {
    uint32_t unit =
        strstr(name, "hit ratio") ? VK_PERFORMANCE_COUNTER_UNIT_PERCENTAGE_KHR : counter->unit;
    unit = unit < COUNT_OF(units) ? unit : VK_PERFORMANCE_COUNTER_UNIT_GENERIC_KHR;
    return (ChosenCounter){intern_text(name), intern_text(units[unit].name), counter->storage,
                           units[unit].is_total};
}

// A counter whose scope is a whole command buffer cannot be taken around a part of one.
static void add_matches(CounterChoice *choice, const Offer *offer, const char *pick) {
    for (uint32_t index = 0; index < offer->count && choice->count < MOST_CHOSEN_COUNTERS;
         index++) {
        const char *name = offer->descriptions[index].name;
        if (offer->counters[index].scope == VK_PERFORMANCE_COUNTER_SCOPE_COMMAND_BUFFER_KHR ||
            !strcasestr(name, pick) || is_chosen(choice, index)) {
            continue;
        }

        choice->indices[choice->count++] = index;
        if (fits_one_pass(offer, choice)) {
            choice->counters[choice->count - 1] = interpret(&offer->counters[index], name);
        } else {
            choice->count--;
        }
    }
}

CounterChoice choose_counters(const Instance *instance, VkPhysicalDevice physical, uint32_t family,
                              const char *picks) {
    Arena arena = {0};
    Offer offer = {.instance = instance, .physical = physical};
    CounterChoice choice = {.family = family};

    char list[VK_MAX_DESCRIPTION_SIZE];
    snprintf(list, sizeof list, "%s", *picks ? picks : USUAL_PICKS);
    char *rest = list_offer(&arena, &offer, family) ? list : NULL;
    for (const char *pick; (pick = strsep(&rest, ","));) {
        add_matches(&choice, &offer, pick);
    }
    arena_free(&arena);
    return choice;
}

double chosen_counter_value(const ChosenCounter *counter, VkPerformanceCounterResultKHR result) {
    switch (counter->storage) {
    case VK_PERFORMANCE_COUNTER_STORAGE_INT32_KHR:
        return result.int32;
    case VK_PERFORMANCE_COUNTER_STORAGE_INT64_KHR:
        return (double)result.int64;
    case VK_PERFORMANCE_COUNTER_STORAGE_UINT32_KHR:
        return result.uint32;
    case VK_PERFORMANCE_COUNTER_STORAGE_UINT64_KHR:
        return (double)result.uint64;
    case VK_PERFORMANCE_COUNTER_STORAGE_FLOAT32_KHR:
        return result.float32;
    default:
        return result.float64;
    }
}
