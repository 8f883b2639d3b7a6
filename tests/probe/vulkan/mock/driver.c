// The loader's way in.
#include "base/parse.h"
#include "mock.h"

#include <stdio.h>
#include <string.h>

double setting(const char *name, double otherwise) {
    const char *text = getenv(name);
    return text ? atof(text) : otherwise;
}

void violation(const char *what) {
    printf("mock violation: %s\n", what);
}

static VkResult succeed(void) {
    return VK_SUCCESS;
}

// Every other command exists, and does nothing.
__attribute__((visibility("default"))) PFN_vkVoidFunction
vk_icdGetInstanceProcAddr(VkInstance instance, const char *name) {
    static const EntryPoint own[] = {ENTRY(GetDeviceProcAddr, vk_icdGetInstanceProcAddr), {0}};
    static const EntryPoint *const lists[] = {own,
                                              physical_entries,
                                              object_entries,
                                              queue_entries,
                                              display_entries,
                                              performance_entries,
                                              executable_entries};
    (void)instance;

    for (size_t list = 0; list < COUNT_OF(lists); list++) {
        for (const EntryPoint *entry = lists[list]; entry->name; entry++) {
            if (strcmp(entry->name, name) == 0) {
                return entry->function;
            }
        }
    }

    // The loader falls back on its own for these.
    bool absent = starts_with(name, "vk_") || starts_with(name, "vkEnumerate") ||
                  starts_with(name, "vkCreate") || strstr(name, "Debug");
    return absent ? NULL : (PFN_vkVoidFunction)succeed;
}

__attribute__((visibility("default"))) VkResult
vk_icdNegotiateLoaderICDInterfaceVersion(uint32_t *version) {
    *version = *version < 5 ? *version : 5;
    return VK_SUCCESS;
}
