// Where a process has its executables and libraries. One thread at a time.
#pragma once

#include "base/array.h"
#include "base/map.h"

#include <elfutils/libdw.h>
#include <sys/types.h>

typedef struct {
    // These never change, and any thread may read them.
    char *path;
    int descriptor; // -1 for code without a file

    Elf *elf;       // NULL if it is none, as a Windows library
    Dwarf_CFI *cfi; // may be NULL
    int machine;
    Map rules; // unwind.c's
} CodeFile;

// Those of all processes, each opened once. Zero is empty.
typedef struct {
    Array(CodeFile *) all;
    Map by_identity;
} CodeFiles;

// As the kernel reports it.
typedef struct {
    uint64_t start;
    uint64_t end;
    uint64_t offset;
    const char *path;
} MappedFile;

typedef struct {
    uint64_t start;
    uint64_t end;
    uint64_t bias; // added to the addresses in its file
    CodeFile *file;
} CodeMapping;

// Zero is empty but for the pid.
typedef struct {
    pid_t pid;
    Array(CodeMapping) mappings; // in order and apart
} CodeMap;

// An instruction, by its file's own numbering.
typedef struct {
    CodeFile *file; // NULL if nothing is mapped there
    uint64_t address;
} CodeSite;

// Adds what the process has mapped so far.
void code_map_read(CodeMap *map, CodeFiles *files);
void code_map_add(CodeMap *map, CodeFiles *files, const MappedFile *mapped);
CodeSite code_map_find(const CodeMap *map, uint64_t address);

void code_files_free(CodeFiles *files);
