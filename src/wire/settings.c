#include "wire/settings.h"

#include "base/memory.h"
#include "base/parse.h"

bool is_driver_setting(const char *variable) {
    static const char *const prefixes[] = {
        "MESA_",
        "RADV_",
        "DXVK_",
        "VKD3D_",
        "ACO_",
        "ANV_",
        "NVK_",
        "ZINK_",
        "GALLIUM_",
        "LIBGL_",
        "LP_",
        "LVP_",
        "__GL_",
        "__NV_PRIME_",
        "DRI_PRIME=",
        "AMD_DEBUG=",
        "INTEL_DEBUG=",
        "TU_DEBUG=",
        "VK_ICD_FILENAMES=",
        "VK_DRIVER_FILES=",
        "VK_INSTANCE_LAYERS=",
        "VK_LOADER_",
        "CUDA_VISIBLE_DEVICES=",
    };

    for (size_t index = 0; index < COUNT_OF(prefixes); index++) {
        if (starts_with(variable, prefixes[index])) {
            return true;
        }
    }
    return false;
}
