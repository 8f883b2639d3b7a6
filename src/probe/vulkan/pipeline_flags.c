#include "probe/vulkan/pipeline_flags.h"

#include "probe/vulkan/chain.h"

// VkPipelineCreateFlags2CreateInfo and VkPipelineBinaryInfoKHR, which are newer than the oldest
// headers that Strobo builds with.
#define WIDE_FLAGS_TYPE ((VkStructureType)1000470005)
#define BINARIES_TYPE ((VkStructureType)1000483002)

typedef struct {
    VkStructureType sType;
    const void *pNext;
    uint64_t flags;
} WideFlags;

typedef struct {
    VkStructureType sType;
    const void *pNext;
    uint32_t count;
} Binaries;

// Every kind has its flags where this one has.
typedef VkComputePipelineCreateInfo AnyCreateInfo;

uint64_t pipeline_flags(const void *info) {
    const WideFlags *wide = chain_find(info, WIDE_FLAGS_TYPE);
    return wide ? wide->flags : ((const AnyCreateInfo *)info)->flags;
}

bool pipeline_set_flags(Arena *arena, void *info, uint64_t flags) {
    if (!chain_find(info, WIDE_FLAGS_TYPE)) {
        ((AnyCreateInfo *)info)->flags = (VkPipelineCreateFlags)flags;
        return true;
    }

    WideFlags *wide = chain_edit(arena, info, WIDE_FLAGS_TYPE);
    if (wide) {
        wide->flags = flags;
    }
    return wide;
}

bool pipeline_is_from_binaries(const void *info) {
    const Binaries *binaries = chain_find(info, BINARIES_TYPE);
    return binaries && binaries->count;
}
