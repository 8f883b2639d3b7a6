// A module's functions by address. libdw's own lookup reads every symbol each time, and a large
// library has half a million. One thread at a time.
#pragma once

#include "base/array.h"

#include <elfutils/libdwfl.h>

typedef struct {
    uint64_t start;
    uint64_t end;
    const char *name;
} Symbol;

// Zero is one that is yet to be read.
typedef Array(Symbol) SymbolTable;

// The name of the function that holds the address, or NULL. It lives as long as the module.
const char *symbol_at(SymbolTable *table, Dwfl_Module *module, uint64_t address);
