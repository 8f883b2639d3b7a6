// A Vulkan driver that draws nothing, takes exactly known times and logs what it is asked to do.
//
// Its queue families are graphics, compute and transfer-only, and any of them can present. Work
// runs inside vkQueueSubmit. Band N takes (N + 1) * 100 us, a dispatch 10 us a group, a copy 1 us
// a byte, and nothing else takes any time. The lowest free handle is always the next one given.
//
// The log goes to stdout, as "mock FAMILY COMMAND" or "mock violation: WHAT". These variables
// change the device:
//
//     MOCK_PERIOD       nanoseconds a tick; 1 by default
//     MOCK_VALID_BITS   of a timestamp; 64 by default
//     MOCK_CALIBRATION  0 for none, 1 (the default) for exact, 2 for vague after the first time
//     MOCK_LOSE_AT      the dispatch, from 1, that loses the device
//     MOCK_NO_QUERIES   if 1, there is no memory for query pools
//     MOCK_REFRESH_NS   if set, a display of that period tells when it showed each present
//     MOCK_PERFORMANCE  1 for performance queries, 2 for those with their lock held by another
//     MOCK_EXECUTABLES  1 for executable properties in NVIDIA's terms, 2 in RADV's
#pragma once

#include "base/array.h"

#include <vulkan/vk_icd.h>

enum {

    FAMILY_COUNT = 3
};

typedef struct Object Object;

typedef struct Command {
    const char *name;
    void (*run)(const struct Command *command); // may be NULL
    int64_t cost_ns;
    Object *pool; // or the secondary to execute
    uint32_t first;
    uint32_t count;
    uint64_t *results;
} Command;

typedef enum {
    QUERY_UNDEFINED,
    QUERY_RESET,
    QUERY_WRITTEN,
    QUERY_USED_UP, // by multiview, and never available
} QueryState;

typedef struct {
    QueryState state;
    uint64_t ticks;
} Query;

// Any handle points at one of these.
struct Object {
    VK_LOADER_DATA loader;
    bool alive;
    _Atomic bool signalled; // a fence
    uint32_t family;        // a queue
    VkDeviceSize size;      // a buffer or image
    void *bytes;            // of memory, or a pool's queries
    VkFlags flags;          // a pipeline
    VkShaderStageFlags stages;
    char *bound;    // a buffer's place in its memory
    Object *parent; // a command buffer's pool
    Array(Command) commands;
    Array(uint32_t) counters;    // of a pool of performance queries
    bool is_counting;            // one of those is active in the buffer being recorded
    bool in_pass;                // and it is between the beginning and the end of dynamic rendering
    bool takes_only_secondaries; // in the subpass being recorded
    uint32_t view_mask;          // of the pass being recorded
};

#define OBJECT(handle) ((Object *)(uintptr_t)(handle))
#define UNUSED __attribute__((unused))

double setting(const char *name, double otherwise);
void violation(const char *what);

// The device's counter at that moment of the host's clock.
uint64_t ticks_at(int64_t time_ns);

void display_present(const VkPresentInfoKHR *info);

void performance_pool_made(Object *pool, const VkQueryPoolPerformanceCreateInfoKHR *info);
void performance_results(const Object *pool, uint32_t first, uint32_t count, char *output,
                         VkDeviceSize stride, VkQueryResultFlags flags);

void describe_compute_units(VkPhysicalDeviceProperties2 *properties);

// While commands run.
extern int64_t gpu_time_ns;
extern uint32_t running_family;

typedef struct {
    const char *name; // NULL ends a list
    PFN_vkVoidFunction function;
} EntryPoint;

#define ENTRY(command, function) \
    { "vk" #command, (PFN_vkVoidFunction)(function) }

extern const EntryPoint physical_entries[];
extern const EntryPoint object_entries[];
extern const EntryPoint queue_entries[];
extern const EntryPoint display_entries[];
extern const EntryPoint performance_entries[];
extern const EntryPoint executable_entries[];

// Set by vkCreateDevice.
extern bool host_reset_is_enabled;
extern bool performance_is_enabled;
extern bool executables_are_enabled;
