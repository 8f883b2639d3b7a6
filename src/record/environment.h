// How the probe gets into a program: a private directory with the recorder's socket and the layer's
// manifest, and environment variables that name them. Nothing is registered anywhere else.
#pragma once

#include "base/arena.h"
#include "base/array.h"
#include "base/error.h"

typedef struct {
    const char *directory;
    const char *libraries; // where the probes are installed
    const char *probe;     // the file name that gives each program the probe of its word size
    int listener;
    Array(char *) variables; // for the program; ends with NULL
} Environment;

// environment_close() is due even after a failure.
bool environment_open(Environment *environment, Arena *arena, Error *error);
void environment_close(Environment *environment);

// For a program in a container, which may see no more of this machine than `directory`: puts the
// probes themselves there, and asks Steam's container for it.
bool environment_pack(Environment *environment, Arena *arena, Error *error);

// Sets one of the program's variables, or puts an item before those that the user's value lists
// between colons.
void environment_set(Environment *environment, Arena *arena, const char *name, const char *value);
void environment_put_first(Environment *environment, Arena *arena, const char *name,
                           const char *item);

// Makes GL programs run on Mesa's Zink, whose shaders the Vulkan layer can rewrite. Does nothing
// where Zink is not installed. The GL probe tells the user which of the two happened.
void environment_prefer_zink(Environment *environment, Arena *arena);

// The path of a file in Strobo's library directory, which lies at a fixed place beside the running
// program. NULL if it is not there.
const char *find_installed(Arena *arena, const char *name, Error *error);
