#include "probe/core/stack_module.h"

#include "base/hash.h"
#include "probe/core/intern.h"
#include "probe/core/stream.h"

#include <limits.h>
#include <stdlib.h>

static bool module_holds(const Module *module, uintptr_t address) {
    for (size_t index = 0; index < module->segment_count; index++) {
        const ElfW(Phdr) *segment = &module->segments[index];
        if (segment->p_type == PT_LOAD &&
            address - module->bias - segment->p_vaddr < segment->p_memsz) {
            return true;
        }
    }
    return false;
}

typedef struct {
    uintptr_t address;
    Module *module;
} Search;

static int try_module(struct dl_phdr_info *info, size_t size, void *context) {
    (void)size;
    Search *search = context;
    *search->module = (Module){info->dlpi_name, info->dlpi_addr, info->dlpi_phdr, info->dlpi_phnum};
    return module_holds(search->module, search->address);
}

bool module_find(uintptr_t address, Module *module) {
    return dl_iterate_phdr(try_module, &(Search){address, module});
}

static int count_unloads(struct dl_phdr_info *info, size_t size, void *count) {
    (void)size;
    *(uint64_t *)count = info->dlpi_subs;
    return true;
}

uint64_t module_generation(void) {
    uint64_t unloads = 0;
    dl_iterate_phdr(count_unloads, &unloads);
    return unloads;
}

const void *module_segment(const Module *module, uint32_t type) {
    for (size_t index = 0; index < module->segment_count; index++) {
        if (module->segments[index].p_type == type) {
            return (const void *)(module->bias + module->segments[index].p_vaddr);
        }
    }
    return NULL;
}

static size_t round_up(size_t size, size_t alignment) {
    return (size + alignment - 1) / alignment * alignment;
}

static void find_build_id(const Module *module, const ElfW(Phdr) * segment, ModuleRecord *record) {
    const char *notes = (const char *)(module->bias + segment->p_vaddr);
    size_t alignment = segment->p_align == 8 ? 8 : 4;

    for (size_t at = 0; at + sizeof(ElfW(Nhdr)) <= segment->p_memsz;) {
        const ElfW(Nhdr) *note = (const void *)(notes + at);
        size_t content = round_up(at + sizeof *note + note->n_namesz, alignment);
        at = round_up(content + note->n_descsz, alignment);

        if (note->n_type == NT_GNU_BUILD_ID && note->n_namesz == sizeof "GNU" &&
            note->n_descsz <= sizeof record->build_id && at <= segment->p_memsz) {
            record->build_id_size = note->n_descsz;
            memcpy(record->build_id, notes + content, note->n_descsz);
        }
    }
}

static void send_module(const Module *module, uint64_t key) {
    ModuleRecord head = {.key = key, .is_probe = module_holds(module, (uintptr_t)send_module)};
    for (size_t index = 0; index < module->segment_count; index++) {
        if (module->segments[index].p_type == PT_NOTE) {
            find_build_id(module, &module->segments[index], &head);
        }
    }

    char *resolved = realpath(*module->path ? module->path : "/proc/self/exe", NULL);
    const char *path = resolved ? resolved : module->path;
    size_t length = strnlen(path, PATH_MAX);
    ModuleRecord *record = stream_claim(RECORD_MODULE, sizeof head + length, false);
    if (record) {
        *record = head;
        memcpy(record->path, path, length);
        ring_publish(record);
        mark_interned(key);
    }
    free(resolved);
}

uint64_t module_publish(const Module *module, uint64_t generation) {
    uint64_t key = hash_add_number(hash_add_number(RECORD_MODULE, generation), module->bias);
    if (!is_interned(key)) {
        send_module(module, key);
    }
    return key;
}
