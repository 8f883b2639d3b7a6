// The means by which features.c edits our copy of a create info.  An edit is false for want of
// support or of memory. Safe from any thread.
#pragma once

#include "probe/vulkan/extensions.h"

// Replaces the list with a copy that has `added` and lacks `removed`. Either may be NULL.
bool change_extensions(Arena *arena, const char *const **names, uint32_t *count, const char *added,
                       const char *removed);

typedef struct {
    Arena *arena;
    Supported supported;
    VkDeviceCreateInfo *info;
} Patch;

bool patch_is_enabled(const Patch *patch, const char *name);
bool patch_enable(const Patch *patch, const char *name);

// Takes out an extension that the program enabled and the driver lacks.
bool patch_stand_in_for(const Patch *patch, const char *name);

// A feature's own structure may not be chained beside its version's
// (VUID-VkDeviceCreateInfo-pNext-02830), so the switch goes wherever the program has room for it.
typedef struct {
    VkStructureType version_type;
    size_t version_offset;
    VkStructureType own_type;
    size_t own_offset;
} Feature;

bool patch_switch_on(const Patch *patch, const Feature *feature);

// For the member of VkPhysicalDeviceFeatures at that offset.
bool patch_switch_on_original(const Patch *patch, size_t offset);
