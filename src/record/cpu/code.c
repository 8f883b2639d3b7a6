#include "record/cpu/code.h"

#include "base/hash.h"
#include "record/symbols_file.h"

#include <fcntl.h>
#include <gelf.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

// The kernel gives every process of our own kind the same one.
static int copy_own_vdso(const MappedFile *mapped) {
    const void *own = (const void *)getauxval(AT_SYSINFO_EHDR);
    int descriptor = own && mapped->start > UINT32_MAX ? memfd_create("vdso", MFD_CLOEXEC) : -1;
    if (descriptor >= 0 && write(descriptor, own, mapped->end - mapped->start) < 0) {
        close(descriptor);
        return -1;
    }
    return descriptor;
}

static CodeFile *load_file(const char *path, int descriptor) {
    CodeFile *file = allocate(1, sizeof *file);
    file->path = memcpy(allocate(strlen(path) + 1, 1), path, strlen(path));
    file->descriptor = descriptor;

    GElf_Ehdr header;
    elf_version(EV_CURRENT);
    file->elf = descriptor >= 0 ? elf_begin(descriptor, ELF_C_READ_MMAP, NULL) : NULL;
    if (file->elf && gelf_getehdr(file->elf, &header)) {
        file->machine = header.e_machine;
        file->cfi = dwarf_getcfi_elf(file->elf);
    }
    return file;
}

static CodeFile *open_file(CodeFiles *files, pid_t pid, const MappedFile *mapped) {
    const char *path = *mapped->path == '[' || (*mapped->path == '/' && mapped->path[1] != '/')
                           ? mapped->path
                           : "[generated code]";
    struct stat status = {0};
    int descriptor = *path == '/' ? open_as_seen_by(pid, path) : -1;
    if (descriptor >= 0) {
        fstat(descriptor, &status);
    }

    uint64_t identity = hash_add_number(hash_bytes(path, strlen(path)), status.st_ino);
    identity = hash_add_number(identity, mapped->start > UINT32_MAX);
    CodeFile *file = (CodeFile *)(uintptr_t)map_get(&files->by_identity, identity);
    if (!file) {
        file = load_file(path, strcmp(path, "[vdso]") == 0 ? copy_own_vdso(mapped) : descriptor);
        array_add(&files->all, file);
        map_put(&files->by_identity, identity, (uintptr_t)file);
    } else if (descriptor >= 0) {
        close(descriptor);
    }
    return file;
}

static uint64_t bias_of(const CodeFile *file, const MappedFile *mapped) {
    GElf_Phdr segment;
    for (int index = 0; file->machine && gelf_getphdr(file->elf, index, &segment); index++) {
        if (segment.p_type == PT_LOAD && (segment.p_flags & PF_X) &&
            mapped->offset < segment.p_offset + segment.p_filesz) {
            return mapped->start - mapped->offset + segment.p_offset - segment.p_vaddr;
        }
    }
    return mapped->start - mapped->offset;
}

// A new mapping takes the place of whatever it overlaps.
void code_map_add(CodeMap *map, CodeFiles *files, const MappedFile *mapped) {
    CodeFile *file = open_file(files, map->pid, mapped);
    CodeMap next = {.pid = map->pid};

    array_each (old, &map->mappings) {
        if (old->start < mapped->start) {
            array_add(&next.mappings, *old);
            array_last(&next.mappings)->end = old->end < mapped->start ? old->end : mapped->start;
        }
    }
    array_add(&next.mappings,
              (CodeMapping){mapped->start, mapped->end, bias_of(file, mapped), file});
    array_each (old, &map->mappings) {
        if (old->end > mapped->end) {
            array_add(&next.mappings, *old);
            array_last(&next.mappings)->start = old->start > mapped->end ? old->start : mapped->end;
        }
    }

    array_free(&map->mappings);
    *map = next;
}

void code_map_read(CodeMap *map, CodeFiles *files) {
    char line[PATH_MAX + 128];
    snprintf(line, sizeof line, "/proc/%d/maps", (int)map->pid);
    FILE *list = fopen(line, "re");
    if (!list) {
        return;
    }

    while (fgets(line, sizeof line, list)) {
        MappedFile mapped;
        char permissions[5];
        int path_start = 0;
        line[strcspn(line, "\n")] = '\0';
        if (sscanf(line, "%" SCNx64 "-%" SCNx64 " %4s %" SCNx64 " %*s %*s %n", &mapped.start,
                   &mapped.end, permissions, &mapped.offset, &path_start) == 4 &&
            permissions[2] == 'x') {
            mapped.path = line + path_start;
            code_map_add(map, files, &mapped);
        }
    }
    fclose(list);
}

static int compare_with_mapping(const void *key, const void *item) {
    uint64_t address = *(const uint64_t *)key;
    const CodeMapping *mapping = item;
    return (address >= mapping->end) - (address < mapping->start);
}

CodeSite code_map_find(const CodeMap *map, uint64_t address) {
    const CodeMapping *mapping = map->mappings.count
                                     ? bsearch(&address, map->mappings.items, map->mappings.count,
                                               sizeof *mapping, compare_with_mapping)
                                     : NULL;
    return mapping ? (CodeSite){mapping->file, address - mapping->bias} : (CodeSite){0};
}

void code_files_free(CodeFiles *files) {
    array_each (each, &files->all) {
        CodeFile *file = *each;
        dwarf_cfi_end(file->cfi);
        elf_end(file->elf);
        if (file->descriptor >= 0) {
            close(file->descriptor);
        }
        map_free(&file->rules);
        free(file->path);
        free(file);
    }
    array_free(&files->all);
    map_free(&files->by_identity);
}
