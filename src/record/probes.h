// The probe's files: one for this machine's programs, and on x86-64 perhaps one for 32-bit ones.
// `libraries` is the directory that they are installed in.
#pragma once

#include "base/arena.h"
#include "base/error.h"

#define PROBE_FILE "libstrobo-probe.so"
#define PROBE_32_FILE "libstrobo-probe-i686.so"

// A file name that the dynamic linker turns into that of the probe which fits its program.
const char *probe_file_for_all(Arena *arena, const char *libraries);

// Both give `directory` every name that the probes have. Copies may replace links.
bool link_probes(Arena *arena, const char *libraries, const char *directory, Error *error);
bool copy_probes(Arena *arena, const char *libraries, const char *directory, Error *error);

// The destination must not exist. Sets errno when it fails.
bool copy_file(const char *source, const char *destination);
