// What every program meets of the preloaded probe, whether or not it uses a GPU.
//
// A sanitizer looks up its own functions through here before it can serve any call, so the way to
// the next dlsym() uses nothing that a sanitizer intercepts.
#include "probe/gl/dlsym.h"

#include "base/memory.h"
#include "probe/gl/lookup.h"

#include <dlfcn.h>
#include <stdbool.h>

#define EXPORTED __attribute__((visibility("default")))

typedef void *Dlsym(void *handle, const char *name);

// Another tool's function of that name has no version.
static void *find_in_c_library(void *_Atomic *found, const char *name) {
    static const char versions[][16] = {"GLIBC_2.34", "GLIBC_2.2.5", "GLIBC_2.17", "GLIBC_2.1",
                                        "GLIBC_2.0"};
    for (size_t index = 0; !*found && index < COUNT_OF(versions); index++) {
        *found = dlvsym(RTLD_NEXT, name, versions[index]);
    }
    return *found;
}

static Dlsym *find_plain(void) {
    static void *_Atomic plain;
    return find_in_c_library(&plain, "dlsym");
}

static Dlsym *find_next(void) {
    static Dlsym *_Atomic next;
    if (!next) {
        next = find_plain()(RTLD_NEXT, "dlsym");
    }
    return next;
}

void *plain_dlsym(void *handle, const char *name) {
    return find_plain()(handle, name);
}

void *plain_dlopen(const char *path, int flags) {
    static void *_Atomic plain;
    __typeof__(dlopen) *function = find_in_c_library(&plain, "dlopen");
    return function(path, flags);
}

void *next_dlsym(void *handle, const char *name) {
    return find_next()(handle, name);
}

static bool looks_like_gl(const char *name) {
    name += name[0] == 'e';
    return name[0] == 'g' && name[1] == 'l' && name[2] >= 'A' && name[2] <= 'Z';
}

// RTLD_NEXT and RTLD_DEFAULT depend on the caller, whom glibc knows by the return address. The
// last call must therefore be a jump.
EXPORTED void *dlsym(void *restrict handle, const char *restrict name) {
    void *hook =
        looks_like_gl(name) ? hook_symbol(handle, name, __builtin_return_address(0)) : NULL;
    if (hook) {
        return hook;
    }
    return find_next()(handle, name);
}

// AddressSanitizer stops a program in which a library comes before its own, lest that library
// replace malloc(). This holds even where a script has replaced the recorder's ASAN_OPTIONS.
EXPORTED const char *__asan_default_options(void) {
    return "verify_asan_link_order=0";
}
