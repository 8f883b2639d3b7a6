// What barriers say, whether the program recorded them or a render pass implies them.
#pragma once

#include "probe/vulkan/device.h"

typedef enum {
    SCOPE_EXECUTION,
    SCOPE_MEMORY,
    SCOPE_BUFFER,
    SCOPE_IMAGE
} BarrierScope;

// Either version of any barrier structure. Hashed as bytes, so it has no padding.
typedef struct {
    uint64_t source_stages;
    uint64_t target_stages;
    uint64_t source_access;
    uint64_t target_access;
    Id resource;
    VkDeviceSize offset;
    VkDeviceSize size;
    VkImageSubresourceRange range;
    VkImageLayout old_layout;
    VkImageLayout new_layout;
    BarrierScope scope;
    uint32_t source_family;
    uint32_t target_family;
} Barrier;

// Publishes it as a row of that state. `reason` says what else it is for, or is 0.
void publish_barrier(uint64_t state, const Barrier *barrier, Text reason);
