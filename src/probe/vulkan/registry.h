// What the tables generated from vk.xml (vulkan_tables.h) are made of. All are constant.
#pragma once

#include "wire/schema.h"

#include <stdbool.h>
#include <stddef.h>
#include <vulkan/vulkan_core.h>

// Any handle as a key for a HandleMap. Dispatchable ones are pointers everywhere, the others only
// on 64-bit targets.
#define KEY(handle) \
    ((uint64_t) _Generic((handle), uint64_t : (handle), default : (uintptr_t)(handle)))

// One name of a command. A list of them ends with a null name.
typedef struct {
    const char *name;
    const char *canonical; // the name that its aliases share a hook and a dispatch slot under
    const char *extension; // NULL in a core version
    size_t offset;         // in InstanceDispatch or DeviceDispatch
} Spelling;

extern const Spelling instance_spellings[];
extern const Spelling device_spellings[];

const Spelling *find_spelling(const Spelling *spellings, const char *name);

// The extensions that an instance or a device was made with.
typedef struct {
    const char *const *names;
    uint32_t count;
} Extensions;

bool has_extension(Extensions extensions, const char *name);

// Fills a dispatch table with what `look_up` gives for each name. Of a command's names, one from
// an enabled extension is preferred, since the core name may be beyond the program's API version.
void load_dispatch(void *dispatch, const Spelling *spellings, Extensions enabled,
                   PFN_vkVoidFunction (*look_up)(void *context, const char *name), void *context);

// 0 for a structure that the headers do not know.
size_t structure_size(VkStructureType type);

// A list such as vk_format_names ends with a null name.
typedef struct {
    uint64_t value;
    const char *name;
} EnumName;

// The name without its type's prefix, or "UNKNOWN".
const char *enum_name(const EnumName *names, int64_t value);

// The same as interned text, and the names of the set bits with `|` between them.
Text enum_text(const EnumName *names, int64_t value);
Text flags_text(const EnumName *names, uint64_t flags);

// The bytes of one texel, or of one block of a compressed format; 0 if unknown.
uint32_t format_size(VkFormat format);

static inline bool format_has_depth(VkFormat format) {
    return format >= VK_FORMAT_D16_UNORM && format <= VK_FORMAT_D32_SFLOAT_S8_UINT &&
           format != VK_FORMAT_S8_UINT;
}

static inline bool format_has_stencil(VkFormat format) {
    return format >= VK_FORMAT_S8_UINT && format <= VK_FORMAT_D32_SFLOAT_S8_UINT;
}

static inline VkImageAspectFlags format_aspects(VkFormat format) {
    VkImageAspectFlags aspects = (format_has_depth(format) ? VK_IMAGE_ASPECT_DEPTH_BIT : 0) |
                                 (format_has_stencil(format) ? VK_IMAGE_ASPECT_STENCIL_BIT : 0);
    return aspects ? aspects : VK_IMAGE_ASPECT_COLOR_BIT;
}
