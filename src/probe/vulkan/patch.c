#include "probe/vulkan/patch.h"

#include "probe/vulkan/chain.h"

bool change_extensions(Arena *arena, const char *const **names, uint32_t *count, const char *added,
                       const char *removed) {
    const char **copy = arena_try_allocate(arena, (*count + 1) * sizeof *copy);
    if (!copy) {
        return false;
    }

    uint32_t kept = 0;
    for (uint32_t index = 0; index < *count; index++) {
        if (!removed || strcmp((*names)[index], removed) != 0) {
            copy[kept++] = (*names)[index];
        }
    }
    if (added && !has_extension((Extensions){copy, kept}, added)) {
        copy[kept++] = added;
    }
    *names = copy;
    *count = kept;
    return true;
}

bool patch_is_enabled(const Patch *patch, const char *name) {
    const VkDeviceCreateInfo *info = patch->info;
    return has_extension((Extensions){info->ppEnabledExtensionNames, info->enabledExtensionCount},
                         name);
}

bool patch_enable(const Patch *patch, const char *name) {
    return is_supported(patch->supported, name) &&
           change_extensions(patch->arena, &patch->info->ppEnabledExtensionNames,
                             &patch->info->enabledExtensionCount, name, NULL);
}

bool patch_stand_in_for(const Patch *patch, const char *name) {
    return patch_is_enabled(patch, name) && !is_supported(patch->supported, name) &&
           change_extensions(patch->arena, &patch->info->ppEnabledExtensionNames,
                             &patch->info->enabledExtensionCount, NULL, name);
}

bool patch_switch_on(const Patch *patch, const Feature *feature) {
    bool in_version = chain_find(patch->info, feature->version_type);
    VkStructureType type = in_version ? feature->version_type : feature->own_type;
    char *structure = chain_find(patch->info, type) ? chain_edit(patch->arena, patch->info, type)
                                                    : chain_add(patch->arena, patch->info, type);
    if (structure) {
        *(VkBool32 *)(structure + (in_version ? feature->version_offset : feature->own_offset)) =
            VK_TRUE;
    }
    return structure;
}

// Vulkan 1.0's features are in the chain, behind a pointer of their own, or absent.
bool patch_switch_on_original(const Patch *patch, size_t offset) {
    VkPhysicalDeviceFeatures *features = NULL;
    if (chain_find(patch->info, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2)) {
        VkPhysicalDeviceFeatures2 *chained =
            chain_edit(patch->arena, patch->info, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2);
        features = chained ? &chained->features : NULL;
    } else if ((features = arena_try_allocate(patch->arena, sizeof *features))) {
        *features = patch->info->pEnabledFeatures ? *patch->info->pEnabledFeatures : *features;
        patch->info->pEnabledFeatures = features;
    }

    if (features) {
        *(VkBool32 *)((char *)features + offset) = VK_TRUE;
    }
    return features;
}
