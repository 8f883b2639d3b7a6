#include "probe/vulkan/chain.h"

#include <string.h>
#include <vulkan/vk_layer.h>

const void *chain_find(const void *root, VkStructureType type) {
    const VkBaseInStructure *link = ((const VkBaseInStructure *)root)->pNext;
    while (link && link->sType != type) {
        link = link->pNext;
    }
    return link;
}

static VkBaseOutStructure *copy_link(Arena *arena, const VkBaseOutStructure *link) {
    bool from_loader = link->sType == VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO;
    size_t size = from_loader ? sizeof(VkLayerDeviceCreateInfo) : structure_size(link->sType);

    void *copy = size ? arena_try_allocate(arena, size) : NULL;
    return copy ? memcpy(copy, link, size) : NULL;
}

// Our own copy of the structure that comes just before the one of that type.
static VkBaseOutStructure *copy_until(Arena *arena, void *root, VkStructureType type) {
    VkBaseOutStructure *last = chain_find(root, type) ? root : NULL;
    while (last && last->pNext->sType != type) {
        VkBaseOutStructure *copy = copy_link(arena, last->pNext);
        if (copy) {
            last->pNext = copy;
        }
        last = copy;
    }
    return last;
}

void *chain_edit(Arena *arena, void *root, VkStructureType type) {
    VkBaseOutStructure *before = copy_until(arena, root, type);
    VkBaseOutStructure *copy = before ? copy_link(arena, before->pNext) : NULL;
    if (copy) {
        before->pNext = copy;
    }
    return copy;
}

void chain_remove(Arena *arena, void *root, VkStructureType type) {
    VkBaseOutStructure *before = copy_until(arena, root, type);
    if (before) {
        before->pNext = before->pNext->pNext;
    }
}

void *chain_add(Arena *arena, void *root, VkStructureType type) {
    VkBaseOutStructure *first = root;
    VkBaseOutStructure *added = arena_try_allocate(arena, structure_size(type));
    if (added) {
        added->sType = type;
        added->pNext = first->pNext;
        first->pNext = added;
    }
    return added;
}
