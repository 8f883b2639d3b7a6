#include "probe/cuda/users.h"

#include "base/memory.h"
#include "base/parse.h"
#include "probe/core/stack_module.h"
#include "probe/core/stack_walk.h"

#include <string.h>

static bool is_inside_opencl(void) {
    void *addresses[32];
    size_t count = stack_walk(addresses, COUNT_OF(addresses), module_generation());

    for (size_t index = 0; index < count; index++) {
        Module module;
        if (module_find((uintptr_t)addresses[index], &module) &&
            starts_with(basename(module.path), "libnvidia-opencl.so")) {
            return true;
        }
    }
    return false;
}

// The dynamic linker makes the address absolute where it can write to the section.
static const char *string_table(const Module *module, const ElfW(Dyn) * entry) {
    while (entry->d_tag != DT_STRTAB) {
        entry++;
    }
    uintptr_t address = entry->d_un.d_ptr;
    return (const char *)(address < module->bias ? module->bias + address : address);
}

static int links_driver(struct dl_phdr_info *library, size_t size, void *context) {
    (void)size, (void)context;
    Module module = {library->dlpi_name, library->dlpi_addr, library->dlpi_phdr,
                     library->dlpi_phnum};
    const ElfW(Dyn) *entries = module_segment(&module, PT_DYNAMIC);
    if (starts_with(basename(module.path), "libnvidia-")) {
        return false;
    }

    for (const ElfW(Dyn) *entry = entries; entry && entry->d_tag != DT_NULL; entry++) {
        if (entry->d_tag == DT_NEEDED &&
            starts_with(string_table(&module, entries) + entry->d_un.d_val, "libcuda.so")) {
            return true;
        }
    }
    return false;
}

bool only_opencl_uses_cuda(void) {
    return is_inside_opencl() && !dl_iterate_phdr(links_driver, NULL);
}
