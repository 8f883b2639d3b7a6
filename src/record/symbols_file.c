#include "record/symbols_file.h"

#include "record/symbols_table.h"

#include <dlfcn.h>
#include <dwarf.h>
#include <elfutils/libdwfl.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    DEEPEST_SCOPE = 64
};

struct SymbolFile {
    Dwfl *session;
    Dwfl_Module *module;
    SymbolTable table;
};

typedef Array(Dwarf_Die) Scopes;

static int open_regular_file(const char *path) {
    struct stat status;
    bool regular = stat(path, &status) == 0 && S_ISREG(status.st_mode);
    return regular ? open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK) : -1;
}

int open_as_seen_by(pid_t pid, const char *path) {
    Arena arena = {0};
    int descriptor = open_regular_file(arena_format(&arena, "/proc/%d/root%s", (int)pid, path));
    arena_free(&arena);
    return descriptor >= 0 ? descriptor : open_regular_file(path);
}

static bool has_build_id(Dwfl_Module *module, const ModuleRecord *record) {
    const unsigned char *bytes;
    GElf_Addr address;
    int size = dwfl_module_build_id(module, &bytes, &address);
    return size <= 0 ? record->build_id_size == 0
                     : (uint32_t)size == record->build_id_size &&
                           memcmp(bytes, record->build_id, (size_t)size) == 0;
}

SymbolFile *symbol_file_open(int descriptor, const char *path, const ModuleRecord *record) {
    static const Dwfl_Callbacks callbacks = {.find_debuginfo = dwfl_standard_find_debuginfo};
    SymbolFile *file = allocate(1, sizeof *file);
    file->session = dwfl_begin(&callbacks);
    if (!file->session) {
        out_of_memory();
    }

    file->module = dwfl_report_elf(file->session, path, path, descriptor, 0, true);
    dwfl_report_end(file->session, NULL, NULL);
    if (!file->module) {
        close(descriptor);
    }
    if (!file->module || (record && !has_build_id(file->module, record))) {
        symbol_file_close(file);
        return NULL;
    }
    return file;
}

void symbol_file_close(SymbolFile *file) {
    if (file) {
        array_free(&file->table);
        dwfl_end(file->session);
        free(file);
    }
}

// The length without the parameter list, and whatever follows that.
static size_t length_to_parameters(const char *signature) {
    const char *at = strrchr(signature, ')');
    for (int depth = 0; at && at > signature; at--) {
        depth += (*at == ')') - (*at == '(');
        if (depth == 0) {
            return (size_t)(at - signature);
        }
    }
    return strlen(signature);
}

// A machine that runs C++ programs has their runtime, so Strobo need not depend on it.
static const char *readable_name(const char *name, Arena *arena) {
    static char *(*demangle)(const char *, char *, size_t *, int *);
    if (!name || strncmp(name, "_Z", 2) != 0) {
        return name;
    }
    if (!demangle) {
        void *runtime = dlopen("libstdc++.so.6", RTLD_LAZY);
        *(void **)&demangle = runtime ? dlsym(runtime, "__cxa_demangle") : NULL;
    }

    char *signature = demangle ? demangle(name, NULL, NULL, NULL) : NULL;
    name = signature ? arena_copy(arena, signature, length_to_parameters(signature)) : name;
    free(signature);
    return name;
}

// Clang writes no index of addresses, which libdw relies on.
static Dwarf_Die *find_unit(Dwfl_Module *module, Dwarf_Addr address, Dwarf_Addr *bias) {
    Dwarf_Die *unit = dwfl_module_addrdie(module, address, bias);
    if (unit && dwarf_haspc(unit, address - *bias) > 0) {
        return unit;
    }
    for (unit = NULL; (unit = dwfl_module_nextcu(module, unit, bias));) {
        if (dwarf_haspc(unit, address - *bias) > 0) {
            break;
        }
    }
    return unit;
}

// Adds the functions around an address, innermost first. The code of a lambda or a local class can
// be described inside a function that does not hold it, where only a `thorough` search looks.
static bool find_scopes(Dwarf_Die *parent, Dwarf_Addr address, bool thorough, int depth,
                        Scopes *scopes) {
    Dwarf_Die die;
    int last = depth < DEEPEST_SCOPE ? dwarf_child(parent, &die) : 1;
    for (; last == 0; last = dwarf_siblingof(&die, &die)) {
        int tag = dwarf_tag(&die);
        if (dwarf_haspc(&die, address) > 0) {
            find_scopes(&die, address, false, depth + 1, scopes);
            if (tag == DW_TAG_subprogram || tag == DW_TAG_inlined_subroutine) {
                array_add(scopes, die);
            }
            return true;
        }
        if ((thorough || tag == DW_TAG_namespace) &&
            find_scopes(&die, address, thorough, depth + 1, scopes)) {
            return true;
        }
    }
    return false;
}

static const char *function_name(Dwarf_Die *function) {
    Dwarf_Attribute attribute;
    const char *name =
        dwarf_formstring(dwarf_attr_integrate(function, DW_AT_linkage_name, &attribute));
    return name && strncmp(name, "_Z", 2) == 0 ? name : dwarf_diename(function);
}

// A file's name may count from where the compiler ran.
static const char *full_path(Dwarf_Die *unit, const char *path, Arena *arena) {
    Dwarf_Attribute attribute;
    const char *folder = dwarf_formstring(dwarf_attr(unit, DW_AT_comp_dir, &attribute));
    return path && *path != '/' && folder && *folder == '/'
               ? arena_format(arena, "%s/%s", folder, path)
               : path;
}

static SourcePlace place_of_address(Dwarf_Die *unit, Dwarf_Addr address) {
    Dwarf_Line *row = dwarf_getsrc_die(unit, address);
    int line = 0;
    dwarf_lineno(row, &line);
    return (SourcePlace){.file = dwarf_linesrc(row, NULL, NULL), .line = line};
}

static SourcePlace place_of_call(Dwarf_Die *unit, Dwarf_Die *inlined) {
    Dwarf_Attribute attribute;
    Dwarf_Files *files;
    Dwarf_Word file;
    Dwarf_Word line = 0;
    dwarf_formudata(dwarf_attr(inlined, DW_AT_call_line, &attribute), &line);
    bool has_file = dwarf_formudata(dwarf_attr(inlined, DW_AT_call_file, &attribute), &file) == 0 &&
                    dwarf_getsrcfiles(unit, &files, NULL) == 0;
    return (SourcePlace){.file = has_file ? dwarf_filesrc(files, file, NULL, NULL) : NULL,
                         .line = (int64_t)line};
}

void symbol_file_resolve(SymbolFile *file, uint64_t address, Arena *arena, SourcePlaces *places) {
    Dwarf_Addr bias = 0;
    Dwarf_Die *unit = find_unit(file->module, address, &bias);
    Scopes scopes = {0};
    if (unit && !find_scopes(unit, address - bias, false, 0, &scopes)) {
        find_scopes(unit, address - bias, true, 0, &scopes);
    }

    SourcePlace place = unit ? place_of_address(unit, address - bias) : (SourcePlace){0};
    array_each (scope, &scopes) {
        place.function = readable_name(function_name(scope), arena);
        place.file = full_path(unit, place.file, arena);
        array_add(places, place);
        place = place_of_call(unit, scope);
    }

    if (scopes.count == 0) {
        place.function = readable_name(symbol_at(&file->table, file->module, address), arena);
        array_add(places, place);
    }
    array_free(&scopes);
}
