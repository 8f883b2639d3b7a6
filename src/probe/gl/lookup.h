// How a program comes by our entry points. Safe from any thread.
//
// One process can hold several functions of the same name: libGL's and libGLESv2's, or ANGLE's and
// the system's. So each command has several entry points, called slots, and each slot leads through
// the command's hook to one such function.
//
// Slot 0 is exported for programs that link the name. It is exported as a hidden symbol of the
// library's first version, which the dynamic linker binds to unversioned references and dlsym()
// passes over. A search by name therefore finds just what it would without us, and gets a slot in
// place of what it found.
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

enum {
    SLOT_COUNT = 6,
    COMMAND_NAME_SIZE = 56
};

// Generated. The names are sorted.
extern const size_t command_count;
extern const char command_names[][COMMAND_NAME_SIZE];
extern void *_Atomic next_functions[][SLOT_COUNT];
void *entry_point(size_t command, int slot);

// What a reference from `caller` would have been bound to without us, or NULL.
void *resolve_linked_function(size_t command, const void *caller);

static inline void *linked_function(size_t command, const void *caller) {
    void *next = atomic_load_explicit(&next_functions[command][0], memory_order_relaxed);
    return next ? next : resolve_linked_function(command, caller);
}

bool is_hooked_command(const char *name);

// The slot for what a dlsym() from `caller` finds. NULL if the search is to go on untouched.
void *hook_symbol(void *handle, const char *name, const void *caller);

// The slot for a function that `get_proc_address` returned, or the function itself.
void *hook_fetched(const char *name, void *function, void *get_proc_address);

// The GetProcAddress function, of the given name, that belongs with `function`. May be NULL.
void *get_proc_address_beside(const void *function, const char *name);
