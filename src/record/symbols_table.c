#include "record/symbols_table.h"

// Of several names for one function, the public one has the fewest underscores, and comes last.
static int by_start(const void *left, const void *right) {
    const Symbol *one = left;
    const Symbol *other = right;
    return one->start != other->start ? ORDER(one->start, other->start)
                                      : ORDER(strspn(other->name, "_"), strspn(one->name, "_"));
}

static void read_table(SymbolTable *table, Dwfl_Module *module) {
    array_add(table, (Symbol){.name = ""});
    for (int index = dwfl_module_getsymtab(module); index-- > 0;) {
        GElf_Sym symbol;
        GElf_Addr start;
        const char *name =
            dwfl_module_getsym_info(module, index, &symbol, &start, NULL, NULL, NULL);
        if (name && symbol.st_size && symbol.st_shndx != SHN_UNDEF &&
            GELF_ST_TYPE(symbol.st_info) == STT_FUNC) {
            array_add(table, (Symbol){start, start + symbol.st_size, name});
        }
    }
    array_sort(table, by_start);
}

const char *symbol_at(SymbolTable *table, Dwfl_Module *module, uint64_t address) {
    if (table->count == 0) {
        read_table(table, module);
    }

    size_t low = 0;
    for (size_t high = table->count; high - low > 1;) {
        size_t middle = low + (high - low) / 2;
        if (table->items[middle].start <= address) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return address < table->items[low].end ? table->items[low].name : NULL;
}
