#include "record/symbols_owner.h"

#include <fnmatch.h>

static const char *const loaders[] = {
    "*/libvulkan.so*",
    "*/libVkLayer_*",
    "*/libOpenCL.so*",
    "*/libGLdispatch.so*",
    "*/libcupti.so*",
    "*/libasan.so*",
    NULL,
};

static const char *const system_modules[] = {
    "/lib*/*.so*", "/usr/lib*/*.so*", "/run/host/*.so*", "\\[vdso]", "*/libstrobo-probe*.so", NULL,
};

static const char *const internal_modules[] = {
    "*/libvkd3d*",     "*/libdxvk*",   "*/winevulkan.so", "*_dri.so",
    "*/libgallium*",   "*/libGL*.so*", "*/libEGL*",       "*/libvulkan_*",
    "*/libnvidia-*",   "*/libcuda*",   "*/libpocl*",      "*/libc10*.so",
    "*/libstdc++.so*", NULL,
};

static const char *const internal_files[] = {
    "/usr/include/*", "*/vk_mem_alloc.h*", "*/D3D12MemAlloc.*", "*/vulkan/vulkan*.hpp", NULL,
};

static const char *const internal_functions[] = {
    "strobo_range_create", "vma[A-Z]*", "Vma[A-Z]*", "D3D12MA::*", "vk::*", "ash::*",
    "gpu_allocator::*",    NULL,
};

static bool matches_any(const char *text, const char *const *patterns) {
    for (; text && *patterns; patterns++) {
        if (fnmatch(*patterns, text, 0) == 0) {
            return true;
        }
    }
    return false;
}

bool is_loader(const char *module) {
    return matches_any(module, loaders);
}

bool is_system(const char *module) {
    return matches_any(module, system_modules) || is_loader(module);
}

bool is_internal(const char *module, const SourcePlace *place) {
    return matches_any(module, internal_modules) || matches_any(place->file, internal_files) ||
           matches_any(place->function, internal_functions);
}
