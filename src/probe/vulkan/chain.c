#include "probe/vulkan/chain.h"

#include "base/memory.h"
#include "base/range.h"

#include <errno.h>
#include <string.h>
#include <sys/uio.h>
#include <unistd.h>
#include <vulkan/vk_layer.h>

enum {
    LARGEST_STRUCTURE = 2048 // those of Vulkan 1.4 have at most 1,048 bytes
};

const void *chain_find(const void *root, VkStructureType type) {
    const VkBaseInStructure *link = ((const VkBaseInStructure *)root)->pNext;
    while (link && link->sType != type) {
        link = link->pNext;
    }
    return link;
}

// The size of a structure that is newer than our registry is unknown, so what lies behind it is
// copied too. The kernel stops where that cannot be read, but only between two stretches.
static void *copy_unknown(Arena *arena, const void *link) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    size_t in_page = (size_t)smaller((int64_t)(page - (uintptr_t)link % page), LARGEST_STRUCTURE);
    struct iovec from[] = {{(void *)link, in_page},
                           {(char *)link + in_page, LARGEST_STRUCTURE - in_page}};
    struct iovec to = {arena_try_allocate(arena, LARGEST_STRUCTURE), LARGEST_STRUCTURE};

    int saved = errno;
    bool copied = to.iov_base && process_vm_readv(getpid(), &to, 1, from, COUNT_OF(from), 0) > 0;
    errno = saved;
    return copied ? to.iov_base : NULL;
}

static VkBaseOutStructure *copy_link(Arena *arena, const VkBaseOutStructure *link) {
    bool from_loader = link->sType == VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO;
    size_t size = from_loader ? sizeof(VkLayerDeviceCreateInfo) : structure_size(link->sType);
    if (!size) {
        return copy_unknown(arena, link);
    }

    void *copy = arena_try_allocate(arena, size);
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
