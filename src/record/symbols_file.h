// One executable or library, and what its symbols and debug information say about an address.
// One thread at a time.
#pragma once

#include "base/arena.h"
#include "base/array.h"
#include "wire/channel.h"

#include <sys/types.h>

typedef struct SymbolFile SymbolFile;

// Any member may be NULL or 0.
typedef struct {
    const char *function;
    const char *file;
    int64_t line;
} SourcePlace;

typedef Array(SourcePlace) SourcePlaces;

// A regular file's descriptor, or -1. A process in a container has files of its own, which can be
// reached while it lives.
int open_as_seen_by(pid_t pid, const char *path);

// Takes over the descriptor. NULL unless it is an ELF file with the build id of the record, if any.
SymbolFile *symbol_file_open(int descriptor, const char *path, const ModuleRecord *record);
void symbol_file_close(SymbolFile *file);

// Adds at least one place: that of each inlined function, innermost first, and then the outer
// function's. Texts live as long as both the file and the arena.
void symbol_file_resolve(SymbolFile *file, uint64_t address, Arena *arena, SourcePlaces *places);
