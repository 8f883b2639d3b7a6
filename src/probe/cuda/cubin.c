#include "probe/cuda/cubin.h"

#include "base/parse.h"

#include <elf.h>
#include <stdlib.h>
#include <string.h>

#define CODE_PREFIX ".text."

// The section .nv.info is a list of attributes. Those of the sized format have a payload.
typedef struct {
    uint8_t format;
    uint8_t kind;
    uint16_t size;
} Attribute;

enum {
    FORMAT_SIZED = 4,
    ATTRIBUTE_REGISTERS = 0x2f, // a symbol's index, then its count
};

// NULL unless the image holds so many bytes there, suitably aligned.
static const void *part(Cubin cubin, uint64_t offset, uint64_t size, size_t alignment) {
    bool fits = offset <= cubin.size && size <= cubin.size - offset && offset % alignment == 0;
    return fits ? cubin.bytes + offset : NULL;
}

static const Elf64_Ehdr *header_of(Cubin cubin) {
    const Elf64_Ehdr *header = part(cubin, 0, sizeof *header, 1);
    return header && memcmp(header->e_ident, ELFMAG, SELFMAG) == 0 &&
                   header->e_ident[EI_CLASS] == ELFCLASS64
               ? header
               : NULL;
}

static const Elf64_Shdr *section_at(Cubin cubin, size_t index) {
    const Elf64_Ehdr *header = header_of(cubin);
    const Elf64_Shdr *all =
        header ? part(cubin, header->e_shoff, header->e_shnum * sizeof *all, sizeof(uint64_t))
               : NULL;
    return all && index < header->e_shnum ? &all[index] : NULL;
}

static const char *string_at(Cubin cubin, size_t section_index, uint64_t offset) {
    const Elf64_Shdr *section = section_at(cubin, section_index);
    const char *strings = section ? part(cubin, section->sh_offset, section->sh_size, 1) : NULL;
    return strings && offset < section->sh_size && strings[section->sh_size - 1] == '\0'
               ? strings + offset
               : "";
}

static const char *name_of(Cubin cubin, const Elf64_Shdr *section) {
    const Elf64_Ehdr *header = header_of(cubin);
    return header && section ? string_at(cubin, header->e_shstrndx, section->sh_name) : "";
}

static const Elf64_Shdr *find_section(Cubin cubin, const char *name) {
    const Elf64_Shdr *section;
    for (size_t index = 0; (section = section_at(cubin, index)); index++) {
        if (strcmp(name_of(cubin, section), name) == 0) {
            break;
        }
    }
    return section;
}

static void read_registers(Cubin cubin, CubinFunction *by_symbol, size_t count) {
    const Elf64_Shdr *info = find_section(cubin, ".nv.info");
    const char *bytes = info ? part(cubin, info->sh_offset, info->sh_size, 1) : NULL;
    Attribute attribute;
    uint32_t payload[2];

    for (size_t at = 0; bytes && at + sizeof attribute + sizeof payload <= info->sh_size;) {
        memcpy(&attribute, bytes + at, sizeof attribute);
        memcpy(payload, bytes + at + sizeof attribute, sizeof payload);
        if (attribute.kind == ATTRIBUTE_REGISTERS && payload[0] < count) {
            by_symbol[payload[0]].registers = payload[1];
        }
        at += sizeof attribute + (attribute.format == FORMAT_SIZED ? attribute.size : 0);
    }
}

CubinFunction *cubin_functions(Cubin cubin, size_t *count) {
    const Elf64_Shdr *table = find_section(cubin, ".symtab");
    const Elf64_Sym *symbols =
        table ? part(cubin, table->sh_offset, table->sh_size, sizeof(uint64_t)) : NULL;
    size_t symbol_count = symbols ? (size_t)table->sh_size / sizeof *symbols : 0;
    CubinFunction *functions = symbol_count ? calloc(symbol_count, sizeof *functions) : NULL;

    *count = 0;
    if (!functions) {
        return NULL;
    }

    read_registers(cubin, functions, symbol_count);
    for (size_t index = 0; index < symbol_count; index++) {
        const Elf64_Sym *symbol = &symbols[index];
        const char *section = name_of(cubin, section_at(cubin, symbol->st_shndx));
        if (ELF64_ST_TYPE(symbol->st_info) == STT_FUNC && starts_with(section, CODE_PREFIX)) {
            functions[(*count)++] = (CubinFunction){
                .name = string_at(cubin, table->sh_link, symbol->st_name),
                .entry = section + strlen(CODE_PREFIX),
                .offset = symbol->st_value,
                .registers = functions[index].registers,
            };
        }
    }
    return functions;
}

bool cubin_has_lines(Cubin cubin) {
    const Elf64_Shdr *lines = find_section(cubin, ".debug_line");
    return lines && lines->sh_size;
}
