#include "probe/gl/lookup.h"

#include "base/parse.h"
#include "probe/core/facts.h"
#include "probe/core/renderdoc.h"
#include "probe/gl/context.h"
#include "probe/gl/dlsym.h"

#include <dlfcn.h>
#include <limits.h>
#include <link.h>
#include <stdio.h>

// The last GetProcAddress that the program used, for EGL and for GLX.
static void *_Atomic fetchers[2];

static int compare_names(const void *wanted, const void *name) {
    return strcmp(wanted, name);
}

static bool find_command(const char *name, size_t *command) {
    const char *found =
        bsearch(name, command_names, command_count, COMMAND_NAME_SIZE, compare_names);
    *command = found ? (size_t)(found - command_names[0]) / COMMAND_NAME_SIZE : 0;
    return found;
}

bool is_hooked_command(const char *name) {
    size_t command;
    return find_command(name, &command);
}

static bool is_egl(const char *name) {
    return name[0] == 'e';
}

// Searches a loaded library and those that it needs.
static void *symbol_in(const char *path, const char *name) {
    void *library = plain_dlopen(path, RTLD_LAZY | RTLD_NOLOAD);
    if (!library) {
        return NULL;
    }
    void *symbol = plain_dlsym(library, name);
    dlclose(library);
    return symbol;
}

static void *symbol_beside(const void *address, const char *name) {
    Dl_info library;
    return dladdr(address, &library) ? symbol_in(library.dli_fname, name) : NULL;
}

// We go on calling into the library, perhaps after the program has closed it.
static void keep_loaded(const void *function) {
    Dl_info library;
    if (dladdr(function, &library)) {
        plain_dlopen(library.dli_fname, RTLD_LAZY | RTLD_NOLOAD);
    }
    dlerror();
}

typedef struct {
    int skipped;
    char path[PATH_MAX];
} LibrarySearch;

static int copy_path(struct dl_phdr_info *library, size_t size, void *context) {
    (void)size;
    LibrarySearch *search = context;
    if (search->skipped-- > 0) {
        return 0;
    }
    snprintf(search->path, sizeof search->path, "%s", library->dlpi_name);
    return 1;
}

// One library at a time, because dlopen() inside dl_iterate_phdr() can deadlock.
static void *symbol_anywhere(const char *name) {
    void *symbol = NULL;
    for (int index = 1; !symbol; index++) {
        LibrarySearch search = {.skipped = index};
        if (!dl_iterate_phdr(copy_path, &search)) {
            break;
        }
        symbol = symbol_in(search.path, name);
    }
    return symbol;
}

// RTLD_NEXT does not see a library that came in with an RTLD_LOCAL plugin, and after a tail call
// the return address is not in that plugin.
void *resolve_linked_function(size_t command, const void *caller) {
    const char *name = command_names[command];
    void *next = plain_dlsym(RTLD_NEXT, name);
    next = next ? next : symbol_beside(caller, name);
    next = next ? next : symbol_anywhere(name);

    keep_loaded(next);
    next_functions[command][0] = next;
    return next;
}

static void *slot_for(size_t command, void *function) {
    for (int slot = 1; slot < SLOT_COUNT; slot++) {
        void *held = NULL;
        bool taken =
            atomic_compare_exchange_strong(&next_functions[command][slot], &held, function);
        if (taken || held == function || entry_point(command, slot) == function) {
            return entry_point(command, slot);
        }
    }

    publish_notice(NOTICE_MISSING,
                   "The program uses too many GL libraries: some calls are missed.");
    return function;
}

// There it gets the program's calls from us, and passes them on to what it looks up.
static bool is_renderdoc_beneath(const char *file) {
    return starts_with(file, "librenderdoc") && plain_dlsym(RTLD_NEXT, "RENDERDOC_GetAPI") &&
           !renderdoc_is_replaying();
}

// With RTLD_NEXT, a library asks for what lies beneath it, and we lie above. NVIDIA's Vulkan driver
// makes GL contexts of its own, which are not the program's.
static bool searches_for_program(void *handle, const void *caller) {
    Dl_info library;
    struct link_map *map = NULL;
    if (!dladdr1(caller, &library, (void **)&map, RTLD_DL_LINKMAP)) {
        return handle != RTLD_NEXT;
    }

    const char *file = basename(map->l_name);
    bool is_driver = starts_with(file, "libnvidia-") || strstr(file, "_nvidia.so");
    return !is_driver && !is_renderdoc_beneath(file) && (handle != RTLD_NEXT || !map->l_prev);
}

// A search from inside a hook is a driver's, or ANGLE's for the GL that it runs on.
void *hook_symbol(void *handle, const char *name, const void *caller) {
    size_t command;
    if (gl_thread.inside || !find_command(name, &command) ||
        !searches_for_program(handle, caller)) {
        return NULL;
    }

    gl_thread.inside = true;
    void *function = next_dlsym(handle, name);
    if (!function && handle == RTLD_DEFAULT) {
        function = symbol_beside(caller, name);
    }
    gl_thread.inside = false;

    if (function && (is_egl(name) || name[2] == 'X')) {
        keep_loaded(function);
    }
    return function ? slot_for(command, function) : NULL;
}

void *hook_fetched(const char *name, void *function, void *get_proc_address) {
    size_t command;
    if (!function || !name || !find_command(name, &command)) {
        return function;
    }
    fetchers[is_egl(name)] = get_proc_address;
    return slot_for(command, function);
}

void *get_proc_address_beside(const void *function, const char *name) {
    void *found = symbol_beside(function, name);
    found = found ? found : fetchers[is_egl(name)];
    found = found ? found : symbol_anywhere(name);
    dlerror();
    return found;
}
