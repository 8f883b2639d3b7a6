// Which of a queue family's performance counters are taken, and what their results mean.
#pragma once

#include "probe/vulkan/instance.h"
#include "wire/schema.h"

enum {
    MOST_CHOSEN_COUNTERS = 16
};

typedef struct {
    Text name;
    Text unit;
    VkPerformanceCounterStorageKHR storage;
    bool is_total; // the result is an amount, and the counter its rate
} ChosenCounter;

typedef struct {
    uint32_t family;
    uint32_t count;
    uint32_t indices[MOST_CHOSEN_COUNTERS];
    ChosenCounter counters[MOST_CHOSEN_COUNTERS];
} CounterChoice;

// As many as one pass can count of those whose names hold one of the `picks`, which have commas
// between them. With no picks, caches and ray tracing come first.
CounterChoice choose_counters(const Instance *instance, VkPhysicalDevice physical, uint32_t family,
                              const char *picks);

VkQueryPoolPerformanceCreateInfoKHR describe_choice(const CounterChoice *choice);

double chosen_counter_value(const ChosenCounter *counter, VkPerformanceCounterResultKHR result);
