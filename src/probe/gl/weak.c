// A program can test for a function by a weak reference, which is null if nothing defines it. The
// dynamic linker has bound such references to our entry points, so those that have no function
// beneath them are made null again before the program starts.
#include "probe/gl/dlsym.h"
#include "probe/gl/lookup.h"

#include <dlfcn.h>
#include <link.h>
#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

#ifdef __i386__
typedef ElfW(Rel) Relocation;
#define SYMBOL_OF(relocation) ELF32_R_SYM((relocation)->r_info)
#define RELOCATION_TAG(suffix) DT_REL##suffix
#else
typedef ElfW(Rela) Relocation;
#define SYMBOL_OF(relocation) ELF64_R_SYM((relocation)->r_info)
#define RELOCATION_TAG(suffix) DT_RELA##suffix
#endif

typedef struct {
    const ElfW(Sym) * symbols;
    const char *names;
    const Relocation *relocations;
    size_t count;
    size_t relative_count; // these come first, and name no symbol
} Relocations;

static const ElfW(Phdr) * find_segment(const struct dl_phdr_info *library, uint32_t type) {
    for (int index = 0; index < library->dlpi_phnum; index++) {
        if (library->dlpi_phdr[index].p_type == type) {
            return &library->dlpi_phdr[index];
        }
    }
    return NULL;
}

// glibc has added the load address to a dynamic section's pointers only if it could write there.
static Relocations find_relocations(const struct dl_phdr_info *library) {
    Relocations found = {0};
    const ElfW(Phdr) *segment = find_segment(library, PT_DYNAMIC);
    if (!segment || !(segment->p_flags & PF_W)) {
        return found;
    }

    const ElfW(Dyn) *entry = (const void *)(library->dlpi_addr + segment->p_vaddr);
    for (; entry->d_tag != DT_NULL; entry++) {
        const void *address = (const void *)entry->d_un.d_ptr;
        if (entry->d_tag == DT_SYMTAB) {
            found.symbols = address;
        } else if (entry->d_tag == DT_STRTAB) {
            found.names = address;
        } else if (entry->d_tag == RELOCATION_TAG()) {
            found.relocations = address;
        } else if (entry->d_tag == RELOCATION_TAG(SZ)) {
            found.count = entry->d_un.d_val / sizeof(Relocation);
        } else if (entry->d_tag == RELOCATION_TAG(COUNT)) {
            found.relative_count = entry->d_un.d_val;
        }
    }

    // The vDSO's pointers are never adjusted.
    bool usable = found.relocations && found.names && (uintptr_t)found.symbols > library->dlpi_addr;
    return usable ? found : (Relocations){0};
}

static void clear_reference(const struct dl_phdr_info *library, uintptr_t address) {
    const ElfW(Phdr) *sealed = find_segment(library, PT_GNU_RELRO);
    uintptr_t page_size = (uintptr_t)getpagesize();
    uintptr_t page = address & -page_size;
    uintptr_t start = sealed ? library->dlpi_addr + sealed->p_vaddr : 0;
    bool is_sealed = sealed && address >= start && page + page_size <= start + sealed->p_memsz;

    if (!is_sealed) {
        *(void **)address = NULL;
    } else if (mprotect((void *)page, page_size, PROT_READ | PROT_WRITE) == 0) {
        *(void **)address = NULL;
        mprotect((void *)page, page_size, PROT_READ);
    }
}

static int clear_weak_references(struct dl_phdr_info *library, size_t size, void *unused) {
    (void)size, (void)unused;
    Relocations table = find_relocations(library);

    for (size_t index = table.relative_count; index < table.count; index++) {
        const Relocation *relocation = &table.relocations[index];
        const ElfW(Sym) *symbol = &table.symbols[SYMBOL_OF(relocation)];
        const char *name = table.names + symbol->st_name;

        if (symbol->st_shndx == SHN_UNDEF && ELF64_ST_BIND(symbol->st_info) == STB_WEAK &&
            is_hooked_command(name) && !plain_dlsym(RTLD_DEFAULT, name)) {
            clear_reference(library, library->dlpi_addr + relocation->r_offset);
            dlerror();
        }
    }
    return 0;
}

// Only a preloaded probe can have been bound to. One that a loader opens finds nothing to change.
__attribute__((constructor)) static void hide_from_weak_references(void) {
    dl_iterate_phdr(clear_weak_references, NULL);
}
